// The contacts on one axis, in an order that lets one pass carry a limit along rows and stacks of any length.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/scene.hpp"

namespace tickcheck::reference::core {

struct Link {
  NodeIndex low = 0;  // the one with the lesser coordinate
  NodeIndex high = 0;
  std::uint32_t pair = 0;
  Way way;  // as the pair has it

  NodeIndex behind(int sign) const { return sign > 0 ? low : high; }
  NodeIndex ahead(int sign) const { return sign > 0 ? high : low; }
};

class Chain {
 public:
  // Takes the pairs for which way_of(pair) is a way on this axis.
  template <class WayOf>
  void build(const Scene& scene, int axis, WayOf way_of) {
    unsorted_.clear();
    for (std::uint32_t index = 0; index < scene.pairs.size(); ++index) {
      const Pair& pair = scene.pairs[index];
      const Way way = way_of(pair);
      if (way && way.axis == axis) unsorted_.push_back({pair.low(way), pair.high(way), index, way});
    }
    sort(scene.nodes.size());
  }

  void build_from_touches(const Scene& scene, int axis) {
    build(scene, axis, [](const Pair& pair) { return pair.touch; });
  }

  // A node's links to lower nodes come before its links to higher ones.
  std::span<const Link> links() const { return links_; }
  // The linked nodes, from low to high.
  std::span<const NodeIndex> order() const { return order_; }

  // Visits the links from low to high for a positive sign, and else from high to low.
  template <class Visit>
  void walk(int sign, Visit visit) const {
    for (std::size_t i = 0; i < links_.size(); ++i) visit(links_[sign > 0 ? i : links_.size() - 1 - i]);
  }

 private:
  struct Junction {
    std::uint32_t first_link = none;  // to a higher node
    std::uint32_t waiting = 0;        // links from lower nodes that are yet to be placed
    bool placed = false;
  };

  void sort(std::size_t nodes);
  void place_from(NodeIndex start);

  std::vector<Link> unsorted_;
  std::vector<std::uint32_t> next_link_;
  std::vector<Junction> junctions_;
  std::vector<Link> links_;
  std::vector<NodeIndex> order_;
};

}  // namespace tickcheck::reference::core
