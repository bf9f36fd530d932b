#include <utility>

#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

void hurt(State& state, const Body& attacker, const Body& victim) {
  const Health damage = state.bodies.traits(attacker).damage;
  Traits& traits = state.bodies.traits(victim);
  if (damage == 0 || !traits.has_hp) return;
  state.note_edit(victim);
  traits.hp = saturate(Wide{traits.hp} - damage, most_health);
  state.note_hp(victim);
  state.emit(EventType::Damage, attacker, victim);
}

void kill_if_out_of_hp(State& state, Body& body) {
  const Traits& traits = state.bodies.traits(body);
  if (!body.dead && traits.has_hp && traits.hp <= 0) state.kill(body);
}

}  // namespace

// Every blow of the step lands before anyone dies, so two bodies can kill each other.
void deal_damage(State& state) {
  for (std::size_t i = 0, count = state.any_damage ? state.events.size() : 0; i < count; ++i) {
    if (state.events[i].type != EventType::Contact) continue;
    const Body* a = state.bodies.find(state.events[i].body.id);
    const Body* b = state.bodies.find(state.events[i].other.id);
    if (a == nullptr || b == nullptr) continue;
    hurt(state, *a, *b);
    hurt(state, *b, *a);
  }
  kill_those_out_of_hp(state);
}

void kill_those_out_of_hp(State& state) {
  if (!std::exchange(state.any_out_of_hp, false)) return;
  Bodies& bodies = state.bodies;
  for (Body& body : bodies.movers.list) kill_if_out_of_hp(state, body);
  std::ranges::sort(state.statics_out_of_hp, {}, [&](BodyId id) { return bodies.slots[id.slot].ref; });
  for (const BodyId id : state.statics_out_of_hp) {
    if (Body* body = bodies.find(id)) kill_if_out_of_hp(state, *body);
  }
  state.statics_out_of_hp.clear();
}

}  // namespace tickcheck::reference::core
