// The velocities of the graph's nodes while contacts change them. They are in the world's time, and a rider's includes
// the speed of its platform.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "collision/detect/chain.hpp"

namespace tickcheck::reference::core {

struct Motion {
  Vec velocity{};
  Vec before{};
  Fixed mass = one;
  Fixed time_rate = one;
  bool movable = false;  // dynamic, and not frozen; any other body is a wall to it
  bool bouncy = false;
  std::uint8_t blocked = 0;  // of side_bit
};

// The velocities on one axis that walls leave to a body.
struct SpeedLimits {
  static constexpr Fixed unlimited = Fixed{1} << 60;
  std::array<Fixed, 2> tops{unlimited, unlimited};

  // The greatest speed in that direction.
  Fixed& top(int sign) { return tops[sign > 0 ? 1 : 0]; }
  Fixed top(int sign) const { return tops[sign > 0 ? 1 : 0]; }

  // Between a kinematic and a wall the two limits cross, and the one nearer to rest wins.
  Fixed clamp(Fixed velocity) const {
    const Fixed least = -top(-1);
    return least <= top(1) ? std::min(std::max(velocity, least), top(1)) : std::clamp<Fixed>(0, top(1), least);
  }
};

class Motions {
 public:
  explicit Motions(const ContactGraph& graph) : graph_(graph) {}

  void load(const State& state);
  void store(State& state) const;

  Motion& operator[](NodeIndex node) { return motions_[node]; }
  const Motion& operator[](NodeIndex node) const { return motions_[node]; }
  std::size_t size() const { return motions_.size(); }
  bool any_bouncy() const { return any_bouncy_; }
  bool any_wall() const { return any_wall_; }
  FrictionRule friction_rule() const { return friction_rule_; }
  const Traits& traits(NodeIndex node) const { return bodies_->traits((*bodies_)[graph_.refs()[node]]); }
  bool both_movable(const Link& link) const { return motions_[link.low].movable && motions_[link.high].movable; }

  // How much faster the low one goes.
  Fixed closing(const Link& link, int axis) const {
    return motions_[link.low].velocity[axis] - motions_[link.high].velocity[axis];
  }

  // Lessens that by equal and opposite impulses.
  void exchange(const Link& link, int axis, Fixed change);
  void add(NodeIndex node, int axis, Fixed change);

 private:
  const ContactGraph& graph_;
  const Bodies* bodies_ = nullptr;
  std::vector<Motion> storage_;
  std::span<Motion> motions_;
  bool any_bouncy_ = false;
  bool any_wall_ = false;
  FrictionRule friction_rule_ = FrictionRule::Greater;
};

}  // namespace tickcheck::reference::core
