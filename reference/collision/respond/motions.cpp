#include "collision/respond/motions.hpp"

namespace tickcheck::reference::core {

void Motions::load(const State& state) {
  bodies_ = &state.bodies;
  friction_rule_ = state.def.friction_rule;
  const int across = state.down().across();
  any_bouncy_ = any_wall_ = false;
  motions_ = at_least(storage_, graph_.nodes.size());
  const std::span refs = graph_.refs();
  for (NodeIndex node = 0; node < refs.size(); ++node) {
    state.bodies.prefetch_ahead(refs, node);
    const Body& body = state.bodies[refs[node]];
    const Fixed rate = state.time_rate(body);
    Motion& motion = motions_[node];
    motion.velocity = body.velocity;
    if (rate != one || graph_.any_kinematic) {
      for (Fixed& velocity : motion.velocity) velocity = saturate(multiply(velocity, rate), fastest);
      motion.velocity[across] = saturate(motion.velocity[across] + graph_.nodes[node].carried_speed, fastest);
    }
    motion.before = motion.velocity;
    motion.mass = body.mass;
    motion.time_rate = rate;
    motion.movable = body.kind == Kind::Dynamic && rate != 0;
    motion.bouncy = body.bouncy;
    motion.blocked = 0;
    any_bouncy_ |= body.bouncy;
    any_wall_ |= !motion.movable;
  }
}

void Motions::store(State& state) const {
  const int across = state.down().across();
  for (NodeIndex node = 0; node < motions_.size(); ++node) {
    state.bodies.prefetch_ahead(graph_.refs(), node);
    const Ref ref = graph_.refs()[node];
    if (ref >= first_static) continue;
    const Motion& motion = motions_[node];
    state.bodies.movers.list[ref].blocked |= motion.blocked;
    if (!motion.movable) continue;
    Vec& own = state.bodies.movers.list[ref].velocity;
    if (motion.time_rate == one && !graph_.any_kinematic) {
      own = {std::clamp(motion.velocity[0], -fastest, fastest), std::clamp(motion.velocity[1], -fastest, fastest)};
      continue;
    }
    for (const int axis : {0, 1}) {
      if (motion.velocity[axis] == motion.before[axis]) continue;
      const Fixed velocity = motion.velocity[axis] - (axis == across ? graph_.nodes[node].carried_speed : 0);
      own[axis] = saturate(motion.time_rate == one ? velocity : Wide{velocity} * one / motion.time_rate, fastest);
    }
  }
}

void Motions::exchange(const Link& link, int axis, Fixed change) {
  Fixed lows_part = motions_[link.low].movable ? change : 0;
  if (motions_[link.low].movable && motions_[link.high].movable) {
    const Fixed high_mass = motions_[link.high].mass;
    lows_part = share(change, high_mass, motions_[link.low].mass + high_mass);
  }
  add(link.low, axis, -lows_part);
  add(link.high, axis, change - lows_part);
}

void Motions::add(NodeIndex node, int axis, Fixed change) {
  Motion& motion = motions_[node];
  if (motion.movable) motion.velocity[axis] = saturate(Wide{motion.velocity[axis]} + change, fastest);
}

}  // namespace tickcheck::reference::core
