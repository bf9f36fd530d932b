#include <cstdlib>
#include <span>

#include "collision/solver.hpp"
#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

void plan_plain_move(Body& body, Vec gravity_gain, Seconds length) {
  for (const int axis : {0, 1}) {
    Fixed& velocity = body.velocity[axis];
    if (body.kind == Kind::Dynamic) velocity = std::clamp(velocity + gravity_gain[axis], -fastest, fastest);
    body.move[axis] = body.box.confine(axis, length.distance_at(velocity));
  }
}

// Drag divides, so it is stable at any strength, and the terminal speed is exactly gravity / drag.
void plan_move(const State& state, Body& body) {
  const Fixed rate = state.time_rate(body);
  const Wide damping = one + shift_rounded(state.step_length.times(state.bodies.traits(body).drag) * rate, 32);
  for (const int axis : {0, 1}) {
    Fixed& velocity = body.velocity[axis];
    if (body.kind == Kind::Dynamic)
      velocity =
          saturate(Wide{velocity + state.gravity_gain(axis, rate, state.gravity_scale(body))} * one / damping, fastest);
    body.move[axis] =
        body.box.confine(axis, state.step_length.distance_at(saturate(multiply(velocity, rate), fastest)));
  }
}

// The velocity is kept, and so is the direction of the move.
void cap_move(State& state, Body& body) {
  const Fixed strides = state.def.collision == Collision::Substep ? most_substeps : 1;
  bool capped = false;
  for (const int axis : {0, 1}) {
    const Fixed most = saturate(Wide{state.stride(body, axis)} * strides, 2 * world_edge);
    const Fixed length = std::abs(body.move[axis]);
    if (length <= most) continue;
    body.move = {share(body.move[0], most, length), share(body.move[1], most, length)};
    capped = true;
  }
  if (capped) state.emit(EventType::SpeedCapped, body);
}

void plan_moves_of(const State& state, std::span<Body> bodies) {
  const Vec gravity_gain{state.gravity_gain(0, one, one), state.gravity_gain(1, one, one)};
  const Seconds length = state.step_length;
  const bool plain_time = state.group_rates[0] == one;
  for (Body& body : bodies) {
    if (body.dead) continue;
    body.previous = body.box.min;
    body.blocked = 0;
    if (body.flies_plainly && plain_time) {
      plan_plain_move(body, gravity_gain, length);
    } else {
      plan_move(state, body);
    }
  }
}

}  // namespace

void plan_moves(State& state, Workers& workers) {
  const std::span<Body> movers = state.bodies.movers.list;
  workers.share(movers.size(), bodies_per_part, [&](const Part& part) { plan_moves_of(state, part.of(movers)); });
  state.pairs_stale = true;
  const bool discrete = state.def.collision != Collision::Swept;
  if (!discrete && !state.def.update_events) return;
  for (Body& body : movers) {
    if (body.dead) continue;
    state.emit_update(body, "movement");
    if (discrete && body.kind == Kind::Dynamic && !body.sensor) cap_move(state, body);
  }
}

}  // namespace tickcheck::reference::core
