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
  state.any_doomed |= traits.hp <= 0;
  state.emit(EventType::Damage, attacker, victim);
}

void kill_the_doomed(State& state, Roster& roster) {
  for (Body& body : roster.list) {
    const Traits& traits = state.bodies.traits(body);
    if (!body.dead && traits.has_hp && traits.hp <= 0) state.kill(body);
  }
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
  bury_the_doomed(state);
}

void bury_the_doomed(State& state) {
  if (!std::exchange(state.any_doomed, false)) return;
  kill_the_doomed(state, state.bodies.movers);
  kill_the_doomed(state, state.bodies.statics);
}

}  // namespace tickcheck::reference::core
