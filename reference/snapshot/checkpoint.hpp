// A world's state as a history keeps it. Unlike a snapshot it is never read from outside, so it needs no checking, and
// making one or going back to one costs only the movers and the statics that changed.
#pragma once

#include "base/persistent_array.hpp"
#include "world/state.hpp"

namespace tickcheck::reference::core {

struct KeptBody {
  Body body;
  Slot slot;
  Brain brain;
  Controller controller;
};

struct UnusedSlot {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;
};

struct Checkpoint {
  GlobalState globals;
  std::size_t slots = 0;
  BodyList mover_counts;  // these two have empty lists
  BodyList static_counts;
  std::vector<KeptBody> movers;
  PersistentArray<KeptBody> statics;
  PersistentArray<UnusedSlot> free_slots;
  std::vector<UnusedSlot> spent_slots;
};

std::shared_ptr<const Checkpoint> make_checkpoint(State& state);
// It may be of any world. The state keeps the settings that a snapshot would leave it.
void go_back(State& state, const std::shared_ptr<const Checkpoint>& checkpoint);

}  // namespace tickcheck::reference::core
