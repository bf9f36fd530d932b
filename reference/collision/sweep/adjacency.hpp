// The pairs of each node, side by side in memory, so that a hit can fetch all of a body's neighbours at once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/detect/contact_graph.hpp"

namespace tickcheck::reference::core {

class Adjacency {
 public:
  struct Neighbour {
    NodeIndex node = 0;
    std::uint32_t pair = 0;
  };

  void build(const ContactGraph& graph);
  std::span<const Neighbour> of(NodeIndex node) const {
    return {neighbours_.data() + starts_[node], neighbours_.data() + starts_[node + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Neighbour> neighbours_;
};

}  // namespace tickcheck::reference::core
