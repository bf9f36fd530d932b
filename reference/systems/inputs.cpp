#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

void spawn_unless_taken(State& state, const BodyDef& def) {
  if (state.bodies.find(def.key) == nullptr) state.spawn(def);
}

void apply_input(State& state, const QueuedInput& input) {
  Body* body = input.target.id ? state.bodies.find(input.target.id) : state.bodies.find(input.target.key);
  if (body == nullptr) return;
  switch (input.action) {
    case Action::Velocity: return set_velocity(*body, to_vec(input.value));
    case Action::Impulse: return add_impulse(*body, to_vec(input.value));
    case Action::Teleport: return state.teleport(*body, to_vec(input.value));
    default: return state.kill(*body);
  }
}

}  // namespace

void apply_inputs(State& state) {
  auto spawn = state.spawns.begin();
  for (const QueuedInput& input : state.inputs) {
    input.action == Action::Spawn ? spawn_unless_taken(state, *spawn++) : apply_input(state, input);
  }
  state.spawns.clear();
  state.inputs.clear();
}

}  // namespace tickcheck::reference::core
