#include "snapshot/checkpoint.hpp"

namespace tickcheck::reference::core {
namespace {

using Places = std::vector<std::uint32_t>;

void add_range(Places& places, std::size_t begin, std::size_t end) {
  for (std::size_t place = begin; place < end; ++place) places.push_back(static_cast<std::uint32_t>(place));
}

// Where a list of this size may differ from its last copy, if there is one.
Places changed_places(DirtySet& dirty, bool has_copy, std::size_t size) {
  Places places;
  if (has_copy && !dirty.is_all()) {
    places.assign(dirty.places().begin(), dirty.places().end());
  } else {
    add_range(places, 0, size);
  }
  dirty.clear();
  return places;
}

// Where it may differ from an earlier copy. All places from `same_until` on are taken to.
template <class Item>
Places places_to_restore(DirtySet& dirty, const PersistentArray<Item>* last, const PersistentArray<Item>& wanted,
                         std::size_t size, std::size_t same_until) {
  Places places = changed_places(dirty, last != nullptr, size);
  if (last != nullptr) {
    last->for_each_unshared(wanted, [&](std::size_t place) { add_range(places, place, place + 1); });
    same_until = std::min(same_until, last->size());
  }
  add_range(places, same_until, std::max(size, wanted.size()));
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

BodyList counts_of(const BodyList& group) { return {group.first, {}, group.admitted, group.tombstones, group.dying}; }

void restore_counts(BodyList& group, const BodyList& counts, std::size_t size) {
  group.list.resize(size);
  group.admitted = counts.admitted;
  group.tombstones = counts.tombstones;
  group.dying = counts.dying;
}

KeptBody to_kept(const Bodies& bodies, const Body& body) {
  if (body.removed) return {body};
  return {body, bodies.slots[body.slot], bodies.brain(body), bodies.controller(body)};
}

void take_out(Bodies& bodies, const Body& body) {
  if (body.removed) return;
  bodies.avoid_ids_in(body.slot, bodies.slots[body.slot]);
  if (!body.dead && bodies.traits(body).key != 0) bodies.keys.erase(bodies.traits(body).key);
}

void put_back(Bodies& bodies, Body& body, const KeptBody& kept) {
  body = kept.body;
  if (body.removed) return;
  bodies.slots[body.slot] = kept.slot;
  if (body.has_ai) bodies.new_brain(body) = kept.brain;
  if (body.is_character) bodies.new_controller(body) = kept.controller;
  if (!body.dead && kept.slot.traits.key != 0) bodies.keys.insert(kept.slot.traits.key, body.slot);
}

std::uint32_t put_back(Bodies& bodies, const UnusedSlot& unused) {
  bodies.slots[unused.slot] = {.generation = unused.generation};
  return unused.slot;
}

// Every slot belongs to a mover, a static, or one of the two lists of unused slots. So those that are not touched here
// are as they should be.
void restore_bodies(Bodies& bodies, const Checkpoint* last, const Checkpoint& wanted) {
  std::vector<Body>& statics = bodies.statics.list;
  const Places static_places =
      places_to_restore(bodies.unkept, last != nullptr ? &last->statics : nullptr, wanted.statics, statics.size(),
                        std::min(bodies.statics.admitted, wanted.static_counts.admitted));
  const Places free_places =
      places_to_restore(bodies.unkept_free_slots, last != nullptr ? &last->free_slots : nullptr, wanted.free_slots,
                        bodies.free_slots.size(), std::min(bodies.free_slots.size(), wanted.free_slots.size()));

  for (const Body& body : bodies.movers.list) take_out(bodies, body);
  for (const std::uint32_t place : static_places) {
    if (place < statics.size()) take_out(bodies, statics[place]);
    for (DirtySet* dirty : {&bodies.unindexed, &bodies.unhashed}) dirty->mark(place, statics.size());
  }
  for (const std::uint32_t place : free_places) {
    if (place < bodies.free_slots.size())
      bodies.avoid_ids_in(bodies.free_slots[place], bodies.slots[bodies.free_slots[place]]);
  }
  for (const std::uint32_t slot : bodies.spent_slots) bodies.avoid_ids_in(slot, bodies.slots[slot]);

  bodies.slots.resize(wanted.slots);
  restore_counts(bodies.movers, wanted.mover_counts, wanted.movers.size());
  restore_counts(bodies.statics, wanted.static_counts, wanted.statics.size());
  bodies.free_slots.resize(wanted.free_slots.size());
  bodies.spent_slots.clear();

  for (std::size_t i = 0; i < wanted.movers.size(); ++i) put_back(bodies, bodies.movers.list[i], wanted.movers[i]);
  for (const std::uint32_t place : static_places) {
    if (place < statics.size()) put_back(bodies, statics[place], wanted.statics[place]);
  }
  for (const std::uint32_t place : free_places) {
    if (place < bodies.free_slots.size()) bodies.free_slots[place] = put_back(bodies, wanted.free_slots[place]);
  }
  for (const UnusedSlot& spent : wanted.spent_slots) bodies.spent_slots.push_back(put_back(bodies, spent));
}

}  // namespace

std::shared_ptr<const Checkpoint> make_checkpoint(State& state) {
  Bodies& bodies = state.bodies;
  const std::shared_ptr<const Checkpoint> last = state.checkpoint.lock();
  auto made = std::make_shared<Checkpoint>(
      Checkpoint{state, bodies.slots.size(), counts_of(bodies.movers), counts_of(bodies.statics)});
  if (last) {
    made->statics = last->statics;
    made->free_slots = last->free_slots;
  }
  const auto unused = [&](std::uint32_t slot) { return UnusedSlot{slot, bodies.slots[slot].generation}; };
  const std::vector<Body>& statics = bodies.statics.list;
  const std::vector<std::uint32_t>& free_slots = bodies.free_slots;
  made->movers.reserve(bodies.movers.list.size());
  for (const Body& body : bodies.movers.list) made->movers.push_back(to_kept(bodies, body));
  for (const std::uint32_t slot : bodies.spent_slots) made->spent_slots.push_back(unused(slot));
  // Until this is done, a failure to allocate must not leave the changes forgotten.
  state.checkpoint.reset();
  made->statics = made->statics.with(statics.size(), changed_places(bodies.unkept, last != nullptr, statics.size()),
                                     [&](std::size_t place) { return to_kept(bodies, statics[place]); });
  made->free_slots = made->free_slots.with(free_slots.size(),
                                           changed_places(bodies.unkept_free_slots, last != nullptr, free_slots.size()),
                                           [&](std::size_t place) { return unused(free_slots[place]); });
  state.checkpoint = made;
  return made;
}

void go_back(State& state, const std::shared_ptr<const Checkpoint>& checkpoint) {
  restore_bodies(state.bodies, state.checkpoint.lock().get(), *checkpoint);
  state.checkpoint = checkpoint;
  const WorldDef local = state.def;
  static_cast<GlobalState&>(state) = checkpoint->globals;
  state.def.broadphase = local.broadphase;
  state.def.threads = local.threads;
  state.def.update_events = local.update_events;
  state.def.contact_end_events = local.contact_end_events;
  state.events.clear();
  state.note_new_pairs();
}

}  // namespace tickcheck::reference::core
