#include "world/bodies.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "world/definitions.hpp"

namespace tickcheck::reference::core {
namespace {

constexpr std::uint32_t last_generation = std::numeric_limits<std::uint32_t>::max();

}  // namespace

Body* Bodies::find(BodyId id) {
  if (id.slot >= slots.size()) return nullptr;
  const Slot& slot = slots[id.slot];
  if (slot.generation != id.generation || slot.ref == no_ref) return nullptr;
  Body& body = (*this)[slot.ref];
  return body.dead ? nullptr : &body;
}

Body* Bodies::find(Key key) {
  const auto slot = keys.find(key);
  return slot ? &(*this)[slots[*slot].ref] : nullptr;
}

Ranks::Ranks(const BodyList& group) : first_(group.first) {
  if (group.tombstones == 0) return;
  Ref next = first_;
  for (const Body& body : group.list) ranks_.push_back(body.removed ? no_ref : next++);
}

void Bodies::avoid_ids_of(const Bodies& replaced) {
  given_out = replaced.given_out;
  for (std::uint32_t slot = 0; slot < replaced.slots.size(); ++slot) avoid_ids_in(slot, replaced.slots[slot]);
}

void Bodies::avoid_ids_in(std::uint32_t slot, const Slot& replaced) {
  if (slot >= given_out.size()) given_out.resize(std::size_t{slot} + 1);
  // A free slot has the generation that its next body will get. The last one may also be that of a spent slot.
  const bool is_free = replaced.ref == no_ref && replaced.generation != last_generation;
  given_out[slot] = std::max(given_out[slot], replaced.generation - (is_free ? 1 : 0));
}

std::uint32_t Bodies::take_slot() {
  for (;;) {
    if (free_slots.empty()) {
      free_slots.push_back(static_cast<std::uint32_t>(slots.size()));
      slots.emplace_back();
    }
    const std::uint32_t slot = free_slots.back();
    free_slots.pop_back();
    unkept_free_slots.mark(free_slots.size(), free_slots.size());
    if (slot >= given_out.size() || slots[slot].generation > given_out[slot]) return slot;
    slots[slot].generation = given_out[slot];
    release(slot);
  }
}

Body& Bodies::add(Body body, const Traits& traits) {
  body.slot = take_slot();
  BodyList& group = list_of(body.kind);
  group.list.push_back(body);
  renumber(group, group.list.size() - 1);
  slots[body.slot].traits = traits;
  if (traits.key != 0) keys.insert(traits.key, body.slot);
  return group.list.back();
}

Brain& Bodies::new_brain(Body& body) {
  if (body.slot >= brains.size()) brains.resize(std::size_t{body.slot} + 1);
  body.has_ai = true;
  return brains[body.slot] = no_brain;
}

Controller& Bodies::new_controller(Body& body) {
  if (body.slot >= controllers.size()) controllers.resize(std::size_t{body.slot} + 1);
  body.is_character = true;
  return controllers[body.slot] = no_controller;
}

void Bodies::mark_dead(Body& body) {
  body.dead = true;
  list_of(body.kind).dying.push_back(body.slot);
  if (traits(body).key != 0) keys.erase(traits(body).key);
}

Body& Bodies::change_list(Body& body, Kind kind) {
  BodyList& from = list_of(body.kind);
  BodyList& to = list_of(kind);
  Body changed = body;
  changed.kind = kind;
  const std::size_t old_place = ref(body) - from.first;
  const bool is_newcomer = old_place >= from.admitted;
  if (&from == &statics) note_static(is_newcomer ? from.list.size() - 1 : old_place);
  if (is_newcomer) {
    from.list.erase(from.list.begin() + static_cast<std::ptrdiff_t>(old_place));
    renumber(from, old_place);
  } else {
    body.dead = body.removed = true;
    body.move = {};
    ++from.tombstones;
  }
  const std::size_t place = is_newcomer ? to.list.size() : to.admitted++;
  to.list.insert(to.list.begin() + static_cast<std::ptrdiff_t>(place), changed);
  renumber(to, place);
  return to.list[place];
}

void Bodies::note_static(std::size_t place) {
  for (DirtySet* dirty : {&unindexed, &unhashed, &unkept}) dirty->mark(place, statics.list.size());
}

// For bodies that have come to other places in their list.
void Bodies::renumber(BodyList& group, std::size_t from) {
  for (std::size_t place = from; place < group.list.size(); ++place) {
    slots[group.list[place].slot].ref = group.first + static_cast<Ref>(place);
    if (&group == &statics) note_static(place);
  }
}

bool Bodies::admit(BodyList& group) {
  std::vector<Body>& list = group.list;
  if (group.admitted == list.size()) return false;
  std::sort(list.begin() + static_cast<std::ptrdiff_t>(group.admitted), list.end(),
            [this](const Body& a, const Body& b) { return state_precedes(a, b); });
  renumber(group, group.admitted);
  // A level that was just loaded gives back the room that doubling left over.
  if (constexpr std::size_t large = 4096; group.admitted == 0 && list.size() >= large) {
    list.shrink_to_fit();
    slots.shrink_to_fit();
  }
  group.admitted = list.size();
  return true;
}

// Every step goes over the movers anyway. The statics are closed up only once half of them are gone, so that on
// average a removal costs the same in a level of any size.
void Bodies::plan_removal() {
  for (BodyList* group : {&movers, &statics}) {
    const std::size_t gone = group->tombstones + group->dying.size();
    if (gone == 0 || (group == &statics && 2 * gone <= group->list.size())) continue;
    Ref next = group->first;
    for (const Body& body : group->list) group->new_refs.push_back(body.dead ? no_ref : next++);
  }
}

Ref Bodies::new_ref(Ref ref) const {
  const BodyList& group = ref < first_static ? movers : statics;
  if (!group.new_refs.empty()) return group.new_refs[ref - group.first];
  return (*this)[ref].dead ? no_ref : ref;
}

void Bodies::remove_dead() {
  for (BodyList* group : {&movers, &statics}) {
    std::ranges::sort(group->dying, {}, [&](std::uint32_t slot) { return slots[slot].ref; });
    for (const std::uint32_t slot : group->dying) {
      const std::size_t place = std::exchange(slots[slot].ref, no_ref) - group->first;
      group->list[place].removed = true;
      ++group->tombstones;
      if (group == &statics) note_static(place);
      release(slot);
    }
    group->dying.clear();
    if (group->new_refs.empty()) continue;
    if (group == &statics) {
      for (DirtySet* dirty : {&unindexed, &unhashed, &unkept}) dirty->mark_all();
    }
    std::erase_if(group->list, [](const Body& body) { return body.removed; });
    renumber(*group, 0);
    group->admitted = group->list.size();
    group->tombstones = 0;
    group->new_refs.clear();
  }
}

void Bodies::release(std::uint32_t slot) {
  if (slots[slot].generation == last_generation) return spent_slots.push_back(slot);
  ++slots[slot].generation;
  unkept_free_slots.mark(free_slots.size(), free_slots.size());
  free_slots.push_back(slot);
}

bool Bodies::precedes(Ref a, Ref b) const {
  const BodyList& group = std::max(a, b) < first_static ? movers : statics;
  const bool both_new = std::min(a, b) >= group.first + group.admitted;
  return both_new ? state_precedes((*this)[a], (*this)[b]) : a < b;
}

void Bodies::list_living(const BodyList& group, std::vector<Ref>& refs) const {
  refs.reserve(refs.size() + group.count());
  for (Ref place = 0; place < group.admitted; ++place) {
    if (!group.list[place].dead) refs.push_back(group.first + place);
  }
  list_newcomers(group, refs);
}

void Bodies::list_newcomers(const BodyList& group, std::vector<Ref>& refs) const {
  const auto known = std::ssize(refs);
  for (auto place = static_cast<Ref>(group.admitted); place < group.list.size(); ++place) {
    if (!group.list[place].dead) refs.push_back(group.first + place);
  }
  std::sort(refs.begin() + known, refs.end(), [this](Ref a, Ref b) { return precedes(a, b); });
}

// Row by row, which also keeps neighbours near in memory. The tag separates only bodies that are alike in all else.
bool Bodies::state_precedes(const Body& a, const Body& b) const {
  if (a.box.min[1] != b.box.min[1]) return a.box.min[1] < b.box.min[1];
  if (a.box.min[0] != b.box.min[0]) return a.box.min[0] < b.box.min[0];
  const auto order = to_record(*this, a) <=> to_record(*this, b);
  if (order != 0) return order < 0;
  return traits(a).tag != traits(b).tag ? traits(a).tag < traits(b).tag : a.slot < b.slot;
}

}  // namespace tickcheck::reference::core
