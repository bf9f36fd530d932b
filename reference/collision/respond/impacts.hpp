// What the contacts of a step do to moves, before the sweep, and to velocities, after it.
#pragma once

#include <array>
#include <vector>

#include "collision/respond/bounces.hpp"
#include "collision/respond/friction.hpp"

namespace tickcheck::reference::core {

enum class Growth : bool { Forbidden, Allowed };

class Impacts {
 public:
  explicit Impacts(ContactGraph& graph) : graph_(graph) {}

  // Solves the contacts of the faces that touch, and fits each move to the velocity that the body will end with. So a
  // pushed crate moves as fast as it says, and one that friction holds does not creep. The velocities stay as they are,
  // for apply() to solve together with the hits. Tells whether a move grew, in which case the pairs are out of date.
  bool fit_moves(State& state, Growth growth);
  // Sets the velocities, and the sides on which each body was blocked.
  void apply(State& state, bool others_pressed);
  // As of apply(), if any pair had pressed.
  const Motions& motions() const { return motions_; }

 private:
  ContactGraph& graph_;
  Motions motions_{graph_};
  ExactSolver exact_{motions_};
  MergedVelocities merged_;
  std::array<AxisContacts, 2> axes_{{{graph_, motions_, exact_, merged_, 0}, {graph_, motions_, exact_, merged_, 1}}};
  Bounces bounces_{graph_, motions_, exact_};
  Friction friction_{graph_, motions_, exact_};
  std::vector<Vec> without_friction_;  // the velocity of each node

  void solve_normals(const State& state, Moment when);
  void solve_friction();
  void mark_blocked_sides();
};

}  // namespace tickcheck::reference::core
