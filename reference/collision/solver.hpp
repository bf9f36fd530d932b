// Makes the moves of one contact graph, and settles its velocities.
#pragma once

#include <vector>

#include "collision/respond/impacts.hpp"
#include "collision/sweep/sweep.hpp"

namespace tickcheck::reference::core {

class alignas(64) Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  ContactGraph graph;
  Sweep sweep{graph};

  // Gives the bodies that others push, or drag by friction, the moves that follow from that. Tells whether any grew.
  bool push(State& state);
  // Takes each body as far as its move can go. The whole world's pairs bound the count of substeps.
  void move(State& state, std::size_t pairs_in_world);
  // Velocities change only in a step in which some pair pressed, in this graph or outside it.
  void settle_velocities(State& state, bool others_pressed) { impacts_.apply(state, others_pressed); }
  const Motions& motions() const { return impacts_.motions(); }

 private:
  void move_in_substeps(const State& state, Fixed count);
  bool take_substep(int axis, Fixed index, Fixed count);
  Fixed count_substeps(const State& state, std::size_t pairs_in_world) const;

  Impacts impacts_{graph};
  std::vector<Vec> whole_moves_;  // of each node, during substeps
  std::vector<Fixed> origins_;    // likewise
};

}  // namespace tickcheck::reference::core
