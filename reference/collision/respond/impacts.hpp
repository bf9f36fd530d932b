// What the step's contacts do to velocities. This is how one dynamic body pushes another: in the next step.
#pragma once

#include <array>
#include <vector>

#include "collision/respond/friction.hpp"
#include "collision/respond/merged_velocities.hpp"

namespace tickcheck::reference::core {

class Impacts {
 public:
  explicit Impacts(ContactGraph& graph) : graph_(graph), motions_(graph), friction_(graph, motions_) {}

  // Before the moves, which it shortens by friction.
  void hold_back(State& state);
  // After them.
  void apply(State& state);

 private:
  static constexpr Fixed unbacked = Fixed{1} << 60;

  void resolve_normals(const State& state);
  void link_contacts();
  void find_backing();
  void bounce(const State& state, const Link& link);
  bool is_springy(const State& state, const Link& link, Fixed closing) const;
  Fixed restitution(const Link& link) const;
  void merge_velocities(const State& state);
  void stop_at_backing();

  // The greatest speed in that direction that walls and kinematics leave to a node, through any row of bodies.
  Fixed& top_speed(NodeIndex node, int sign) { return top_speeds_[node][sign > 0 ? 1 : 0]; }
  Fixed top_speed_through(const Link& link, int sign) {
    const NodeIndex ahead = link.ahead(sign);
    return choose(motions_[ahead].movable, top_speed(ahead, sign),
                  motions_.seen_by(link.behind(sign), ahead, axis_) * sign);
  }
  Fixed speed(NodeIndex node, int sign) const { return motions_[node].velocity[axis_] * sign; }

  ContactGraph& graph_;
  int axis_ = 0;
  Chain chain_;
  Motions motions_;
  MergedVelocities merged_;
  Friction friction_;
  std::vector<std::array<Fixed, 2>> top_speeds_;
  std::vector<Pair> untried_pairs_;
  std::vector<Vec> unrubbed_;  // the velocity of each node
};

}  // namespace tickcheck::reference::core
