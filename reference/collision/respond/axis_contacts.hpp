// The contacts whose normals lie on one axis, and the inelastic part of the response to them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/respond/exact_solver.hpp"
#include "collision/respond/merged_velocities.hpp"

namespace tickcheck::reference::core {

class AxisContacts {
 public:
  AxisContacts(ContactGraph& graph, Motions& motions, ExactSolver& exact, MergedVelocities& merged, int axis)
      : graph_(graph), motions_(motions), exact_(exact), merged_(merged), axis_(axis) {}

  // Takes the pairs that pressed, and those that lay together all through the step and so can pass a blow on.
  void link();
  // A loose pair may go on closing: it is springy, and left to bounce in the next step.
  void loosen(const Link& link) { loose_pairs_.push_back(link.pair); }
  // Changes the velocities by the least that leaves no two bodies closing.
  void stop_closing();
  // Marks the pairs that passed on an impulse in that.
  void mark_presses(Moment when);
  // For a solve that has other constraints too.
  void add_to_exact_solver();

  int axis() const { return axis_; }
  // The velocity of each node before stop_closing.
  std::span<const Fixed> incoming() const { return incoming_; }
  const Chain& chain() const { return chain_; }
  // Set by walls and kinematics, through any row of bodies.
  std::span<const SpeedLimits> limits() const { return limits_; }
  Fixed speed(NodeIndex node, int sign) const { return motions_[node].velocity[axis_] * sign; }
  // The greatest speed that the body ahead, and what backs it, leave to the one behind.
  Fixed top_speed_through(const Link& link, int sign) const {
    return motions_[link.ahead(sign)].movable ? limits_[link.ahead(sign)].top(sign) : wall_speed(link, sign);
  }

 private:
  // How a row of bodies that ended at one speed comes to press in one direction, if it does. The bits of the stronger
  // cause include those of the weaker.
  using Cause = std::uint16_t;
  static constexpr Cause wall = 1;
  static constexpr Cause change_of_speed = 3;

  Fixed wall_speed(const Link& link, int sign) const;
  bool is_rigid(const Link& link) const {
    if (any_wall_ && !motions_.both_movable(link)) return false;
    return loose_pairs_.empty() || !std::ranges::binary_search(loose_pairs_, link.pair);
  }
  bool any_closing() const;
  void merge_velocities();
  bool is_tight(const Link& link) const {
    return any_wall_ && !motions_.both_movable(link) ? is_tight_on_wall(link) : motions_.closing(link, axis_) >= 0;
  }
  bool is_tight_on_wall(const Link& link) const;

  ContactGraph& graph_;
  Motions& motions_;
  ExactSolver& exact_;
  MergedVelocities& merged_;
  int axis_;
  Chain chain_;
  bool any_wall_ = false;            // in the chain
  std::vector<SpeedLimits> limits_;  // of each node
  std::vector<Fixed> incoming_;
  std::vector<std::uint32_t> loose_pairs_;  // sorted before use
  std::vector<std::uint32_t> tight_storage_;
  std::vector<std::array<Cause, 2>> causes_;  // of each node: behind it, and ahead
};

}  // namespace tickcheck::reference::core
