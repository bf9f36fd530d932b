#include <cstdlib>
#include <span>

#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

// Most bodies are far from every limit, and then need no clamping. Tells whether this one was.
bool plan_plain_move(Body& body, Vec gravity_gain, Seconds length, CoarseBox& swept_bounds) {
  const auto is_slow = [](Fixed speed) { return static_cast<std::uint64_t>(speed + fastest) <= 2 * fastest; };
  if (body.kind != Kind::Dynamic) gravity_gain = {};
  const Vec velocity{body.velocity[0] + gravity_gain[0], body.velocity[1] + gravity_gain[1]};
  if (!is_slow(velocity[0]) || !is_slow(velocity[1])) return false;
  const Vec move = from_lanes(Lanes{length.distance_at(velocity[0]), length.distance_at(velocity[1])});
  const Aabb bounds = body.box.swept(move);
  if (negative_axes((world_edge + lanes(bounds.min)) | (world_edge - lanes(bounds.max))) != 0) return false;
  body.velocity = velocity;
  body.move = move;
  swept_bounds = CoarseBox::around(bounds);
  return true;
}

// Drag divides, so it is stable at any strength, and the terminal speed is exactly gravity / drag.
[[gnu::noinline]] void plan_move(const State& state, Body& body) {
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
  bool capped = false;
  for (const int axis : {0, 1}) {
    const Fixed most = state.longest_move(body, axis);
    const Fixed length = std::abs(body.move[axis]);
    if (length <= most) continue;
    body.move = {share(body.move[0], most, length), share(body.move[1], most, length)};
    capped = true;
  }
  state.swept_bounds_stale |= capped;
  if (capped) state.emit(EventType::SpeedCapped, body);
}

// Finds the swept bounds too, while the body is in the cache.
void plan_moves_of(const State& state, std::span<Body> bodies, std::span<CoarseBox> swept_bounds) {
  const Vec gravity_gain{state.gravity_gain(0, one, one), state.gravity_gain(1, one, one)};
  const Seconds length = state.step_length;
  const bool plain_time = state.group_rates[0] == one;
  auto next_bounds = swept_bounds.begin();
  for (Body& body : bodies) {
    prefetch_ahead(bodies, body);
    CoarseBox& bounds = *next_bounds++;
    if (!body.dead) [[likely]] {
      body.previous = body.box.min;
      body.blocked = 0;
      if (body.flies_plainly && plain_time && plan_plain_move(body, gravity_gain, length, bounds)) [[likely]]
        continue;
      plan_move(state, body);
    }
    bounds = swept_bounds_of(body);
  }
}

}  // namespace

void plan_moves(State& state, Workers& workers) {
  const std::span<Body> movers = state.bodies.movers.list;
  resize_with_slack(state.swept_bounds, movers.size());
  workers.share(movers.size(), bodies_per_part, [&](const Part& part) {
    plan_moves_of(state, part.of(movers), part.of(std::span(state.swept_bounds)));
  });
  state.pairs_stale = true;
  state.swept_bounds_stale = false;
  const bool discrete = state.def.collision != Collision::Swept;
  if (!discrete && !state.def.update_events) return;
  for (Body& body : movers) {
    if (body.dead) continue;
    state.emit_update(body, "movement");
    if (discrete && body.kind == Kind::Dynamic && !body.sensor) cap_move(state, body);
  }
}

}  // namespace tickcheck::reference::core
