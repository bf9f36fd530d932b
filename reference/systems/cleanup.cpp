#include <utility>

#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

// The survivors keep their order, so the list stays sorted.
template <class Item, class KeyOf>
void follow_removal(const Bodies& bodies, std::vector<Item>& items, KeyOf key_of) {
  for (Item& item : items) {
    PairKey& both = key_of(item);
    both = pair_key(bodies.new_ref(first_of(both)), bodies.new_ref(second_of(both)));
  }
  std::erase_if(items, [&](Item& item) { return second_of(key_of(item)) == no_ref; });
}

void remove_the_dead(State& state) {
  Bodies& bodies = state.bodies;
  state.note_new_pairs();
  for (const PairKey both : state.contacts) {
    if (!state.def.contact_end_events) break;
    const Body& a = bodies[first_of(both)];
    const Body& b = bodies[second_of(both)];
    if (a.dead || b.dead) state.emit(EventType::ContactEnd, a, b);
  }
  bodies.plan_removal();
  const auto itself = [](PairKey& both) -> PairKey& { return both; };
  follow_removal(bodies, state.contacts, itself);
  follow_removal(bodies, state.sensed, itself);
  follow_removal(bodies, state.crushes, [](Crush& crush) -> PairKey& { return crush.bodies; });
  bodies.remove_dead();
}

}  // namespace

void clean_up(State& state) {
  kill_those_out_of_hp(state);
  if (state.bodies.has_dead()) remove_the_dead(state);
  if (!std::exchange(state.any_teleported, false)) return;
  for (Body& body : state.bodies.movers.list) {
    if (std::exchange(body.teleported, false)) body.previous = body.box.min;
  }
}

}  // namespace tickcheck::reference::core
