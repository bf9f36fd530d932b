#include <cstdlib>

#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

Wide squared(Fixed value) { return Wide{value} * value; }

// Newton's method, from a first guess that is not too small.
Fixed length_of(Vec offset) {
  const Wide square = squared(offset[0]) + squared(offset[1]);
  Fixed length = std::abs(offset[0]) + std::abs(offset[1]);
  while (length > 0) {
    const auto better = static_cast<Fixed>((length + square / length) / 2);
    if (better >= length) break;
    length = better;
  }
  return length;
}

AiState decide(const Brain& brain, Vec offset) {
  const Wide distance_squared = squared(offset[0]) + squared(offset[1]);
  if (distance_squared > squared(brain.sight)) return AiState::Idle;
  return distance_squared > squared(brain.reach) ? AiState::Chase : AiState::Attack;
}

// Gravity keeps its axis.
void steer(Body& body, Vec offset, Fixed speed, Normal down) {
  if (down) offset[down.axis] = 0;
  const Fixed length = length_of(offset);
  for (const int axis : {0, 1}) {
    if (!down || axis != down.axis) body.velocity[axis] = length == 0 ? 0 : share(speed, offset[axis], length);
  }
}

// An idle body stops when it gives up, and is left alone from then on.
void think_for(State& state, Body& body) {
  Brain& brain = state.bodies.brains[body.slot];
  const Body* target = state.bodies.find(brain.target);
  const AiState before = brain.state;
  Vec offset{};
  brain.state = AiState::Idle;
  if (target != nullptr && target != &body) {
    for (const int axis : {0, 1}) offset[axis] = (target->box.twice_centre(axis) - body.box.twice_centre(axis)) / 2;
    brain.state = decide(brain, offset);
  }
  if (brain.state == AiState::Idle && before == AiState::Idle) return;
  const bool falls = body.kind == Kind::Dynamic && state.gravity_scale(body) != 0;
  steer(body, offset, brain.state == AiState::Chase ? brain.speed : 0, falls ? state.down() : Normal{});
}

}  // namespace

void think(State& state) {
  if (!state.any_ai) return;
  for (Body& body : state.bodies.movers.list) {
    if (!body.has_ai || body.dead) continue;
    state.emit_update(body, "ai");
    if (state.time_rate(body) != 0) think_for(state, body);
  }
}

}  // namespace tickcheck::reference::core
