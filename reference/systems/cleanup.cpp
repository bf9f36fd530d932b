#include <utility>

#include "systems/systems.hpp"

namespace tickcheck::reference::core {
namespace {

// The survivors keep their order, so the list stays sorted.
template <class Item, class CoupleOf>
void follow_removal(const Bodies& bodies, std::vector<Item>& items, CoupleOf couple_of) {
  for (Item& item : items) {
    Couple& both = couple_of(item);
    both = couple(bodies.new_ref(first_of(both)), bodies.new_ref(second_of(both)));
  }
  std::erase_if(items, [&](Item& item) { return second_of(couple_of(item)) == no_ref; });
}

void remove_the_dead(State& state) {
  Bodies& bodies = state.bodies;
  state.mover_index_stale |= bodies.movers.has_dead;
  state.static_index_stale |= bodies.statics.has_dead;
  state.neighbours_stale = true;
  if (bodies.statics.has_dead) state.saved_statics.reset();
  bodies.plan_removal();
  const auto itself = [](Couple& both) -> Couple& { return both; };
  follow_removal(bodies, state.contacts, itself);
  follow_removal(bodies, state.sensed, itself);
  follow_removal(bodies, state.crushes, [](Crush& crush) -> Couple& { return crush.bodies; });
  bodies.remove_dead();
}

}  // namespace

void clean_up(State& state) {
  bury_the_doomed(state);
  if (state.bodies.movers.has_dead || state.bodies.statics.has_dead) remove_the_dead(state);
  if (!std::exchange(state.any_jumped, false)) return;
  for (Body& body : state.bodies.movers.list) {
    if (std::exchange(body.jumped, false)) body.previous = body.box.min;
  }
}

}  // namespace tickcheck::reference::core
