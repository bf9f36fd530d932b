// Bodies that press on each other take one velocity, their mean by mass. This is the pool-adjacent-violators algorithm:
// from low to high, each body merges with the fastest group that is catching up with it until none is. It takes n log n
// time, and is exact for a row. Where rows fork it keeps the momentum, but may merge more bodies than it need.
#pragma once

#include <cstdint>
#include <vector>

#include "base/union_find.hpp"
#include "collision/detect/chain.hpp"

namespace tickcheck::reference::core {

class MergedVelocities {
 public:
  // Then add every node, and then the links, from low to high.
  void clear(std::size_t nodes, std::size_t links);
  void add(NodeIndex node, Fixed mass, Fixed velocity) { groups_[node] = {mass, velocity, node, none}; }
  void add(const Link& link);

  // Merges the node with those behind it. Call it last, from low to high.
  void absorb(NodeIndex node) {
    const NodeIndex leader = root(node);
    if (groups_[leader].followers != none) absorb_faster(leader);
  }
  Fixed velocity(NodeIndex node) { return groups_[root(node)].velocity; }

 private:
  struct Group {
    Wide mass = 0;
    Fixed velocity = 0;
    NodeIndex parent = 0;
    std::uint32_t followers = none;  // the top of a skew heap, fastest first
  };

  struct Follower {
    NodeIndex node = 0;
    Fixed velocity = 0;  // as last seen; a group only slows once it has formed
    std::uint32_t left = none;
    std::uint32_t right = none;
  };

  NodeIndex root(NodeIndex node) {
    return find_root(node, [this](NodeIndex at) -> NodeIndex& { return groups_[at].parent; });
  }

  void absorb_faster(NodeIndex leader);
  std::uint32_t meld(std::uint32_t a, std::uint32_t b);
  void join(NodeIndex leader, NodeIndex follower);

  std::vector<Group> groups_;
  std::vector<Follower> followers_;
};

}  // namespace tickcheck::reference::core
