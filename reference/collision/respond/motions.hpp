// The velocities of the graph's nodes, in the world's time, while contacts change them.
#pragma once

#include <span>
#include <vector>

#include "collision/detect/chain.hpp"

namespace tickcheck::reference::core {

struct Motion {
  Vec velocity{};
  Vec before{};
  Fixed mass = one;
  Fixed time_rate = one;
  bool movable = false;  // dynamic, and not frozen
  bool bouncy = false;
};

class Motions {
 public:
  explicit Motions(const ContactGraph& graph) : graph_(graph) {}

  void load(const State& state);
  void store(State& state) const;

  Motion& operator[](NodeIndex node) { return motions_[node]; }
  const Motion& operator[](NodeIndex node) const { return motions_[node]; }
  bool any_bouncy() const { return any_bouncy_; }
  const Traits& traits(NodeIndex node) const { return bodies_->traits((*bodies_)[graph_.nodes[node].ref]); }

  // A rider's velocity is relative to its platform, so that is how it sees every kinematic.
  Fixed seen_by(NodeIndex viewer, NodeIndex node, int axis) const {
    const bool relative = graph_.any_kinematic && axis == carry_axis_ && graph_.nodes[node].kind == Kind::Kinematic;
    return motions_[node].velocity[axis] - (relative ? graph_.nodes[viewer].carried_speed : 0);
  }

  // How much faster the low one goes.
  Fixed closing(const Link& link, int axis) const {
    return seen_by(link.high, link.low, axis) - seen_by(link.low, link.high, axis);
  }

  // Lessens that by equal and opposite impulses.
  void exchange(const Link& link, int axis, Fixed change);
  void add(NodeIndex node, int axis, Fixed change);

 private:
  const ContactGraph& graph_;
  const Bodies* bodies_ = nullptr;
  std::vector<Motion> storage_;
  std::span<Motion> motions_;
  int carry_axis_ = 0;
  bool any_bouncy_ = false;
};

}  // namespace tickcheck::reference::core
