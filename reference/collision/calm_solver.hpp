// The short way through resolution. In most steps, most islands are calm: nothing is hit and nothing pushed, and bodies
// at most rest against walls, or on bodies that do. Such an island needs no contact graph. This gives the same bits as
// Solver would, and leaves to that every island in which one pair is in doubt.
#pragma once

#include <span>
#include <vector>

#include "base/workers.hpp"
#include "collision/detect/islands.hpp"
#include "collision/respond/outcome.hpp"

namespace tickcheck::reference::core {

class CalmSolver {
 public:
  // Tells what each pair needs, and gives it the outcome that it has if its island is calm. It changes no body.
  std::span<const Need> examine(const State& state, std::span<const PairKey> pairs, std::span<Outcome> outcomes,
                                Workers& workers);
  // Stops the resting bodies of the calm islands, and makes their moves. The others move as if they were alone. Tells
  // whether any pair pressed.
  bool settle(Bodies& bodies, const Islands& islands, std::span<const Outcome> outcomes) const;

 private:
  void find_held_bodies(const Bodies& bodies, std::span<const PairKey> pairs);
  Axes held_axes(Ref ref) const { return ref < first_static ? held_[ref] : both_axes; }

  std::vector<std::uint8_t> held_;  // of each mover: the axes on which a wall, or a row up to one, takes all its move
  bool any_held_ = false;
  std::vector<Need> needs_;
};

}  // namespace tickcheck::reference::core
