#include <algorithm>
#include <array>
#include <span>

#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

void spawn_unless_taken(State& state, const BodyDef& def) {
  if (state.bodies.find(def.key) == nullptr) state.spawn(def);
}

Body* target_of(Bodies& bodies, const QueuedInput& input) {
  return input.target.id ? bodies.find(input.target.id) : bodies.find(input.target.key);
}

void apply_input(State& state, const QueuedInput& input, Body* body) {
  if (body == nullptr) return;
  switch (input.action) {
    case Action::Velocity: return set_velocity(*body, to_vec(input.value));
    case Action::Impulse: return add_impulse(*body, to_vec(input.value));
    case Action::Teleport: return state.teleport(*body, to_vec(input.value));
    case Action::DropThrough: return state.drop_through(*body);
    default: return state.kill(*body);
  }
}

// Finding a body costs three cache misses, so many are looked up at once. The run ends at a spawn or a kill, which
// changes what there is to find. Returns how many inputs it applied.
std::size_t apply_some(State& state, std::span<const QueuedInput> inputs) {
  std::array<Body*, 32> targets{};
  std::size_t count = 0;
  while (count < std::min(inputs.size(), targets.size()) && inputs[count].action != Action::Spawn) {
    targets[count] = target_of(state.bodies, inputs[count]);
    if (targets[count] != nullptr) {
      __builtin_prefetch(&targets[count]->velocity);
      __builtin_prefetch(&targets[count]->kind);
    }
    if (inputs[count++].action == Action::Kill) break;
  }
  for (std::size_t i = 0; i < count; ++i) apply_input(state, inputs[i], targets[i]);
  return count;
}

}  // namespace

void apply_inputs(State& state) {
  auto spawn = state.spawns.begin();
  for (std::span<const QueuedInput> rest = state.inputs; !rest.empty();) {
    const bool spawns = rest.front().action == Action::Spawn;
    if (spawns) spawn_unless_taken(state, *spawn++);
    rest = rest.subspan(spawns ? 1 : apply_some(state, rest));
  }
  state.spawns.clear();
  state.inputs.clear();
}

}  // namespace tickcheck::reference::core
