#include "world/bodies.hpp"

#include <algorithm>
#include <limits>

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

void Bodies::avoid_ids_of(const Bodies& replaced) {
  given_out = replaced.given_out;
  given_out.resize(std::max(given_out.size(), replaced.slots.size()));
  for (std::size_t slot = 0; slot < replaced.slots.size(); ++slot) {
    // A free slot has the generation that its next body will get. The last one may also be that of a spent slot.
    const std::uint32_t generation = replaced.slots[slot].generation;
    const bool is_free = replaced.slots[slot].ref == no_ref && generation != last_generation;
    given_out[slot] = std::max(given_out[slot], generation - (is_free ? 1 : 0));
  }
}

std::uint32_t Bodies::take_slot() {
  for (;;) {
    if (free_slots.empty()) {
      free_slots.push_back(static_cast<std::uint32_t>(slots.size()));
      slots.emplace_back();
    }
    const std::uint32_t slot = free_slots.back();
    free_slots.pop_back();
    if (slot >= given_out.size() || slots[slot].generation > given_out[slot]) return slot;
    slots[slot].generation = given_out[slot];
    release(slot);
  }
}

Body& Bodies::add(Body body, const Traits& traits) {
  body.slot = take_slot();
  BodyList& group = body.kind == Kind::Static ? statics : movers;
  group.list.push_back(body);
  slots[body.slot].ref = group.first + static_cast<Ref>(group.list.size() - 1);
  slots[body.slot].traits = traits;
  if (traits.key != 0) keys.insert(traits.key, body.slot);
  return group.list.back();
}

Brain& Bodies::new_brain(Body& body) {
  if (body.slot >= brains.size()) brains.resize(std::size_t{body.slot} + 1);
  body.has_ai = true;
  return brains[body.slot] = no_brain;
}

void Bodies::mark_dead(Body& body) {
  body.dead = true;
  (body.kind == Kind::Static ? statics : movers).has_dead = true;
  if (traits(body).key != 0) keys.erase(traits(body).key);
}

bool Bodies::admit(BodyList& group) {
  std::vector<Body>& list = group.list;
  if (group.admitted == list.size()) return false;
  std::sort(list.begin() + static_cast<std::ptrdiff_t>(group.admitted), list.end(),
            [this](const Body& a, const Body& b) { return state_precedes(a, b); });
  for (std::size_t i = group.admitted; i < list.size(); ++i)
    slots[list[i].slot].ref = group.first + static_cast<Ref>(i);
  // A level that was just loaded gives back the room that doubling left over.
  if (constexpr std::size_t large = 4096; group.admitted == 0 && list.size() >= large) {
    list.shrink_to_fit();
    slots.shrink_to_fit();
  }
  group.admitted = list.size();
  return true;
}

void Bodies::plan_removal() {
  for (BodyList* group : {&movers, &statics}) {
    if (!group->has_dead) continue;
    group->new_refs.clear();
    Ref next = group->first;
    for (const Body& body : group->list) group->new_refs.push_back(body.dead ? no_ref : next++);
  }
}

Ref Bodies::new_ref(Ref ref) const {
  const BodyList& group = ref < first_static ? movers : statics;
  return group.has_dead ? group.new_refs[ref - group.first] : ref;
}

void Bodies::remove_dead() {
  for (BodyList* group : {&movers, &statics}) {
    if (!group->has_dead) continue;
    for (std::size_t i = 0; i < group->list.size(); ++i) {
      const Body& body = group->list[i];
      slots[body.slot].ref = group->new_refs[i];
      if (body.dead) release(body.slot);
    }
    std::erase_if(group->list, [](const Body& body) { return body.dead; });
    group->admitted = group->list.size();
    group->has_dead = false;
  }
}

void Bodies::release(std::uint32_t slot) {
  if (slots[slot].generation == last_generation) return spent_slots.push_back(slot);
  ++slots[slot].generation;
  free_slots.push_back(slot);
}

bool Bodies::precedes(Ref a, Ref b) const {
  const BodyList& group = std::max(a, b) < first_static ? movers : statics;
  const bool both_new = std::min(a, b) >= group.first + group.admitted;
  return both_new ? state_precedes((*this)[a], (*this)[b]) : a < b;
}

void Bodies::list_living(const BodyList& group, std::vector<Ref>& refs) const {
  const auto append = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (!group.list[i].dead) refs.push_back(group.first + static_cast<Ref>(i));
    }
  };
  refs.reserve(refs.size() + group.list.size());
  append(0, group.admitted);
  const auto newcomers = static_cast<std::ptrdiff_t>(refs.size());
  append(group.admitted, group.list.size());
  std::sort(refs.begin() + newcomers, refs.end(), [this](Ref a, Ref b) { return precedes(a, b); });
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
