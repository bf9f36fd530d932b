// The bodies, in flat arrays and in the canonical order: by when they were admitted, and then by their whole state.
// Every system works in that order, and so nothing that follows can depend on the order of spawning.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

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

// The movers, or the statics.
struct BodyList {
  Ref first = 0;
  std::vector<Body> list;
  std::size_t admitted = 0;  // the rest are newcomers, still in the order of spawning
  bool has_dead = false;
  std::vector<Ref> new_refs;  // while the dead are being removed
};

class Bodies {
 public:
  BodyList movers{0};
  BodyList statics{first_static};
  std::vector<Slot> slots;
  std::vector<std::uint32_t> free_slots;
  std::vector<std::uint32_t> spent_slots;  // have used up their generations
  std::vector<Brain> brains;               // by slot, as far as the last that has had one
  std::vector<std::uint32_t> given_out;    // by slot: the last generation given out before a restore
  KeyTable keys;                           // of the living

  Body& operator[](Ref ref) {
    return std::array{movers.list.data(), statics.list.data()}[ref / first_static][ref % first_static];
  }
  const Body& operator[](Ref ref) const {
    return std::array{movers.list.data(), statics.list.data()}[ref / first_static][ref % first_static];
  }
  Traits& traits(const Body& body) { return slots[body.slot].traits; }
  const Traits& traits(const Body& body) const { return slots[body.slot].traits; }
  const Brain& brain(const Body& body) const { return body.has_ai ? brains[body.slot] : no_brain; }
  Brain& new_brain(Body& body);
  Ref ref(const Body& body) const { return slots[body.slot].ref; }
  BodyId id(const Body& body) const { return {body.slot, slots[body.slot].generation}; }
  Identity identity(const Body& body) const { return {id(body), traits(body).key, traits(body).tag}; }

  // Null unless it is alive.
  Body* find(BodyId id);
  Body* find(Key key);

  Body& add(Body body, const Traits& traits);
  // After a restore, keeps any id that the replaced bodies ever had from being given to a new body.
  void avoid_ids_of(const Bodies& replaced);
  void mark_dead(Body& body);
  // Puts a list's newcomers in order, after those that it has. Tells whether there were any.
  bool admit(BodyList& group);

  // Removal is in two parts, and between them new_ref tells where each body is going: no_ref for the dead.
  void plan_removal();
  Ref new_ref(Ref ref) const;
  void remove_dead();

  // The canonical order, also for newcomers.
  bool precedes(Ref a, Ref b) const;
  void list_living(const BodyList& group, std::vector<Ref>& refs) const;

 private:
  bool state_precedes(const Body& a, const Body& b) const;
  std::uint32_t take_slot();
  void release(std::uint32_t slot);
};

}  // namespace tickcheck::reference::core
