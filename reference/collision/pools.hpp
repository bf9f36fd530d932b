// Bodies that press on each other take one velocity, by mass. Each, from low to high, joins the fastest pool that is
// catching up with it until none is: pooling adjacent violators, which takes n log n on a row of any length.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/chain.hpp"

namespace tickcheck::reference::core {

class Pools {
 public:
  // Then add every node that will be linked, and then the links, from low to high.
  void clear(std::size_t nodes, std::size_t links);
  void add(NodeIndex node, Fixed mass, Fixed velocity) { pools_[node] = {mass, velocity, node, none}; }
  void add(const Link& link, Scene& scene);

  // Pools the node with those behind it, and marks the pairs that pressed. Call it last, from low to high.
  void absorb(NodeIndex node, Scene& scene) {
    const NodeIndex leader = root(node);
    if (pools_[leader].followers != none) absorb_faster(leader, scene);
  }
  Fixed velocity(NodeIndex node) { return pools_[root(node)].velocity; }

 private:
  struct Pool {
    Wide mass = 0;
    Fixed velocity = 0;
    NodeIndex parent = 0;
    std::uint32_t followers = none;  // the top of a skew heap, fastest first
  };

  struct Follower {
    Link link;
    Fixed velocity = 0;  // as last seen; a pool only slows once it has formed
    std::uint32_t left = none;
    std::uint32_t right = none;
  };

  // Most paths are short, and the first two steps need no branch.
  NodeIndex root(NodeIndex node) {
    NodeIndex at = pools_[pools_[node].parent].parent;
    while (pools_[at].parent != at) at = pools_[at].parent = pools_[pools_[at].parent].parent;
    return pools_[node].parent = at;
  }

  void absorb_faster(NodeIndex leader, Scene& scene);
  std::uint32_t meld(std::uint32_t a, std::uint32_t b);
  void join(NodeIndex leader, NodeIndex follower);

  std::vector<Pool> pools_;
  std::vector<Follower> followers_;
};

}  // namespace tickcheck::reference::core
