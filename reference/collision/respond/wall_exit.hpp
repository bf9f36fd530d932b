// The way out for a body that overlaps static walls: the shortest move that clears them all and enters no other.
//
// Taking each wall's own axis of least penetration would send a body in a seam from one tile into the next, and back,
// for ever. Here any part of the move leaves a shorter one to go, so the body comes to rest.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "collision/detect/contact_graph.hpp"
#include "world/space.hpp"

namespace tickcheck::reference::core {

class WallExit {
 public:
  // Sets the exit normals of a body's pairs with the walls that it overlaps. Tells whether there is a way out.
  bool choose(const ContactGraph& graph, std::span<Pair* const> pairs, State& state, Space& space);

 private:
  // The move on each axis that takes the body out of one wall, on the side of its centre; 0 if that is too far.
  using Exits = Vec;

  std::optional<Vec> complete(Fixed move_x) const;

  std::vector<Exits> walls_;
  std::vector<Fixed> moves_x_;
};

}  // namespace tickcheck::reference::core
