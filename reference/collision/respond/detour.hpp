// Where a character can get to among the solids near it, as they stand. It only looks: the sweep makes every move.
#pragma once

#include "collision/detect/contact_graph.hpp"

namespace tickcheck::reference::core {

// A shift to one side that opens the way ahead.
struct Detour {
  Normal side;
  Fixed length = 0;
};

class Surroundings {
 public:
  Surroundings(const ContactGraph& graph, NodeIndex node, std::span<const std::uint32_t> pairs)
      : graph_(graph), node_(node), pairs_(pairs) {}

  enum class Counting : bool { Walls, AllSolids };  // here a kinematic is a wall too

  const Aabb& box() const { return graph_.nodes[node_].box; }
  // How far the box can go, up to `most`.
  Fixed room(const Aabb& from, Normal heading, Fixed most, Counting counting) const;
  // The shift that lets it go furthest, and of those the shortest. `reach` is the most that it may shift toward lower
  // coordinates, and toward higher ones. None if no shift helps, or if the two sides are just as good.
  Detour find_detour(Normal heading, Fixed distance, std::array<Fixed, 2> reach) const;
  // Whether it stands on a kinematic that will not bounce it.
  bool is_on_lift(const Bodies& bodies, Normal down) const;

 private:
  template <class Visit>
  void for_each_in_the_way(const Aabb& from, Normal heading, Fixed most, Visit visit) const;

  const ContactGraph& graph_;
  NodeIndex node_;
  std::span<const std::uint32_t> pairs_;
};

}  // namespace tickcheck::reference::core
