// The bodies, in flat arrays and in the canonical order: by when they were admitted, and then by their whole state.
// Every system works in that order, and so nothing that follows can depend on the order of spawning.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/dirty_set.hpp"
#include "base/prefetch.hpp"
#include "tickcheck/reference/event.hpp"
#include "world/body.hpp"
#include "world/key_table.hpp"

namespace tickcheck::reference::core {

// What an id points to. It stays in place when its body moves in the order.
struct Slot {
  std::uint32_t generation = 1;
  Ref ref = no_ref;
  Traits traits;
};

// The movers, or the statics. A static that is removed leaves a tombstone, so that no other has to move.
struct BodyList {
  Ref first = 0;
  std::vector<Body> list;
  std::size_t admitted = 0;  // the rest are newcomers, still in the order of spawning
  std::size_t tombstones = 0;
  std::vector<std::uint32_t> dying;  // the slots of the dead that are yet to be removed
  std::vector<Ref> new_refs;         // only while the list is being closed up

  std::size_t count() const { return list.size() - tombstones; }
};

// The refs that one list would have with no tombstones in it. Snapshots and hashes use these, so that they do not
// depend on when the list was last closed up.
class Ranks {
 public:
  explicit Ranks(const BodyList& group);
  // A ref of the other list stays as it is.
  Ref of(Ref ref) const { return ref - first_ < ranks_.size() ? ranks_[ref - first_] : ref; }
  PairKey of_pair(PairKey both) const { return pair_key(of(first_of(both)), of(second_of(both))); }

 private:
  Ref first_;
  std::vector<Ref> ranks_;
};

class Bodies {
 public:
  BodyList movers{0};
  BodyList statics{first_static};
  std::vector<Slot> slots;
  std::vector<std::uint32_t> free_slots;
  std::vector<std::uint32_t> spent_slots;  // have used up their generations
  std::vector<Brain> brains;               // by slot, as far as the last that has had one
  std::vector<Controller> controllers;     // likewise
  std::vector<std::uint32_t> given_out;    // by slot: the last generation given out before a restore
  KeyTable keys;                           // of the living

  // The statics that have changed since they were last indexed, hashed and kept in a history; and the free slots.
  DirtySet unindexed;
  DirtySet unhashed;
  DirtySet unkept;
  DirtySet unkept_free_slots;

  Body& operator[](Ref ref) {
    return std::array{movers.list.data(), statics.list.data()}[ref / first_static][ref % first_static];
  }
  const Body& operator[](Ref ref) const {
    return std::array{movers.list.data(), statics.list.data()}[ref / first_static][ref % first_static];
  }
  // For a loop over a list of refs, or of pairs, that is at this index.
  [[gnu::always_inline]] void prefetch_ahead(std::span<const Ref> refs, std::size_t index) const {
    if (index + prefetch_distance < refs.size()) prefetch((*this)[refs[index + prefetch_distance]]);
  }
  [[gnu::always_inline]] void prefetch_ahead(std::span<const PairKey> pairs, std::size_t index) const {
    if (index + prefetch_distance / 2 >= pairs.size()) return;
    prefetch(movers.list[first_of(pairs[index + prefetch_distance / 2])]);
    prefetch((*this)[second_of(pairs[index + prefetch_distance / 2])]);
  }
  Traits& traits(const Body& body) { return slots[body.slot].traits; }
  const Traits& traits(const Body& body) const { return slots[body.slot].traits; }
  const Brain& brain(const Body& body) const { return body.has_ai ? brains[body.slot] : no_brain; }
  Brain& new_brain(Body& body);
  const Controller& controller(const Body& body) const {
    return body.is_character ? controllers[body.slot] : no_controller;
  }
  Controller& new_controller(Body& body);
  BodyList& list_of(Kind kind) { return kind == Kind::Static ? statics : movers; }
  Ref ref(const Body& body) const { return slots[body.slot].ref; }
  BodyId id(const Body& body) const { return {body.slot, slots[body.slot].generation}; }
  Identity identity(const Body& body) const { return {id(body), traits(body).key, traits(body).tag}; }

  // Null unless it is alive.
  Body* find(BodyId id);
  Body* find(Key key);

  Body& add(Body body, const Traits& traits);
  // After a restore, keeps any id that the replaced bodies ever had from being given to a new body.
  void avoid_ids_of(const Bodies& replaced);
  // The same for one slot, before a rewind changes it.
  void avoid_ids_in(std::uint32_t slot, const Slot& replaced);
  void mark_dead(Body& body);
  // Takes a body from the movers to the statics or back. Unless it is a newcomer, it comes last of the admitted.
  Body& change_list(Body& body, Kind kind);
  void note_static(std::size_t place);
  // Puts a list's newcomers in order, after those that it has. Tells whether there were any.
  bool admit(BodyList& group);

  // Removal is in two parts, and between them new_ref tells where each body is going: no_ref for the dead.
  bool has_dead() const { return !movers.dying.empty() || !statics.dying.empty() || movers.tombstones > 0; }
  void plan_removal();
  Ref new_ref(Ref ref) const;
  void remove_dead();

  // The canonical order, also for newcomers.
  bool precedes(Ref a, Ref b) const;
  void list_living(const BodyList& group, std::vector<Ref>& refs) const;
  void list_newcomers(const BodyList& group, std::vector<Ref>& refs) const;

 private:
  bool state_precedes(const Body& a, const Body& b) const;
  std::uint32_t take_slot();
  void release(std::uint32_t slot);
  void renumber(BodyList& group, std::size_t from);
};

}  // namespace tickcheck::reference::core
