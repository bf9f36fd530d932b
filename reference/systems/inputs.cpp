#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

void apply_input(State& state, const Input& input) {
  if (input.action == Action::Spawn) {
    if (state.bodies.find(input.body->key) == nullptr) state.spawn(*input.body);
    return;
  }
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
  for (const Input& input : state.inputs) apply_input(state, input);
  state.inputs.clear();
}

}  // namespace tickcheck::reference::core
