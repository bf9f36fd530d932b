// The last few ticks of a world, to go back to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference {

class History {
 public:
  // Keeps the present and up to `ticks` before it. Each has its own movers, and shares the statics that did not change.
  explicit History(std::size_t ticks) : ticks_(ticks) {}

  // Keeps the world as it is now, in place of anything kept for this tick or a later one.
  void keep(const World& world);
  // Restores the last state kept at or before `tick`, or else the oldest, and forgets the later ones.
  // Returns false, and does nothing, if none is kept.
  bool rewind(World& world, std::int64_t tick);
  void clear() { kept_.clear(); }

  std::optional<std::int64_t> oldest_tick() const;

 private:
  struct Saved;
  struct Kept {
    std::int64_t tick;
    std::shared_ptr<const Saved> saved;
  };

  std::size_t ticks_;
  std::deque<Kept> kept_;
};

}  // namespace tickcheck::reference
