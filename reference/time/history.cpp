#include "tickcheck/reference/history.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference {

void History::keep(const World& world) {
  Kept now{world.tick(), world.snapshot()};
  while (!kept_.empty() && kept_.back().tick >= now.tick) kept_.pop_back();
  if (kept_.size() > ticks_) kept_.pop_front();
  kept_.push_back(std::move(now));
}

bool History::rewind(World& world, std::int64_t tick) {
  if (kept_.empty()) return false;
  const auto later = std::ranges::upper_bound(kept_.begin() + 1, kept_.end(), tick, {}, &Kept::tick);
  world.restore((later - 1)->snapshot);
  kept_.erase(later, kept_.end());
  return true;
}

std::optional<std::int64_t> History::oldest_tick() const {
  if (kept_.empty()) return std::nullopt;
  return kept_.front().tick;
}

}  // namespace tickcheck::reference
