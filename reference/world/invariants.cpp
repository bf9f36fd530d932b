#include "world/invariants.hpp"

#include <algorithm>

namespace tickcheck::reference::core {

void assert_valid(const State& state) {
  const Bodies& bodies = state.bodies;
  TICKCHECK_ASSERT(is_sorted_set(state.contacts) && is_sorted_set(state.sensed));
  TICKCHECK_ASSERT(is_sorted_set(state.crushes, &Crush::bodies));
  for (const BodyList* group : {&bodies.movers, &bodies.statics}) {
    for (const Body& body : group->list) {
      TICKCHECK_ASSERT(body.dead || !body.removed);
      if (body.removed) continue;
      const Traits& traits = bodies.traits(body);
      TICKCHECK_ASSERT(&bodies[bodies.ref(body)] == &body && !body.placed);
      TICKCHECK_ASSERT(body.dead ? !group->dying.empty()
                                 : traits.key == 0 || bodies.keys.find(traits.key) == body.slot);
      TICKCHECK_ASSERT(group == &bodies.statics || (state.shared_layers & ~(body.layer & body.mask)) == 0);
      TICKCHECK_ASSERT(body.bouncy == (traits.restitution != 0) && body.rough == (traits.friction != 0));
      TICKCHECK_ASSERT((state.any_ai || !body.has_ai) && (state.any_sensor || !body.sensor));
      TICKCHECK_ASSERT((state.any_damage || traits.damage == 0) &&
                       (state.any_kinematic || body.kind != Kind::Kinematic));
    }
  }
}

bool lists_all_that_can_meet(const Bodies& bodies, std::span<const PairKey> pairs) {
  if (bodies.movers.list.size() + bodies.statics.list.size() > 100) return true;
  for (const Body& mover : bodies.movers.list) {
    for (const BodyList* group : {&bodies.movers, &bodies.statics}) {
      for (const Body& other : group->list) {
        if (&other == &mover || !can_pair(mover, other)) continue;
        const bool can_meet = adjoin(mover.box.swept(mover.move), other.box.swept(other.move));
        if (can_meet && !std::ranges::binary_search(pairs, pair_key(bodies.ref(mover), bodies.ref(other))))
          return false;
      }
    }
  }
  return true;
}

}  // namespace tickcheck::reference::core
