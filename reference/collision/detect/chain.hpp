// The contacts on one axis, in topological order, which lets one pass carry a limit along rows and columns of any
// length.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/detect/contact_graph.hpp"

namespace tickcheck::reference::core {

struct alignas(16) Link {
  NodeIndex low = 0;  // the one with the lesser coordinate
  NodeIndex high = 0;
  std::uint32_t pair = 0;
  Normal normal;  // as the pair has it

  NodeIndex behind(int sign) const { return sign > 0 ? low : high; }
  NodeIndex ahead(int sign) const { return sign > 0 ? high : low; }
};

class Chain {
 public:
  // Takes those of the pairs, given by their indices, for which normal_of(pair) lies on this axis.
  template <class Indices, class NormalOf>
  void build(const ContactGraph& graph, const Indices& pairs, int axis, NormalOf normal_of) {
    const Pair* const all = graph.pairs.data();
    Sieve linked(linked_storage_, pairs.size());
    for (const std::uint32_t index : pairs) {
      const Normal normal = normal_of(all[index]);
      linked.offer(index, all_of(normal.sign != 0, normal.axis == axis));
    }
    Link* link = at_least(unsorted_, linked.size() + 1).data();
    for (const std::uint32_t index : linked.kept()) {
      const Pair& pair = all[index];
      const Normal normal = normal_of(pair);
      *++link = {pair.low(normal), pair.high(normal), index, normal};
    }
    sort(graph.nodes.size(), static_cast<std::uint32_t>(linked.size()));
  }

  template <class Indices>
  void build_from_touches(const ContactGraph& graph, const Indices& pairs, int axis) {
    build(graph, pairs, axis, [](const Pair& pair) { return pair.touch; });
  }

  // A node's links to lower nodes come before its links to higher ones.
  std::span<const Link> links() const { return links_; }
  // The linked nodes, from low to high.
  std::span<const NodeIndex> order() const { return order_; }

  // Visits the links from low to high for a positive sign, and else from high to low.
  template <class Visit>
  void walk(int sign, Visit visit) const {
    const std::span<const Link> links = links_;
    for (std::size_t i = 0; i < links.size(); ++i) visit(links[sign > 0 ? i : links.size() - 1 - i]);
  }

 private:
  struct Junction {
    std::uint32_t first_link = 0;  // to a higher node
    std::int32_t waiting = 0;      // links from lower nodes that are yet to be placed
  };

  void sort(std::size_t nodes, std::uint32_t count);

  std::vector<std::uint32_t> linked_storage_;
  // Links are numbered from 1, and 0 is none.
  std::vector<Link> unsorted_;
  std::vector<std::uint32_t> next_link_;
  std::vector<Junction> junctions_;
  std::vector<Link> link_storage_;
  std::vector<NodeIndex> order_storage_;
  std::span<const Link> links_;
  std::span<const NodeIndex> order_;
};

}  // namespace tickcheck::reference::core
