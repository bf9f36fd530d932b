#include "tickcheck/reference/history.hpp"

#include <algorithm>
#include <utility>

#include "api/impl.hpp"
#include "snapshot/format.hpp"

namespace tickcheck::reference {

struct History::Saved {
  core::SnapshotParts parts;
};

void History::keep(const World& world) {
  World::Impl& inside = *world.impl_;
  inside.require_between_steps("History::keep");
  Kept now{world.tick(), std::make_shared<Saved>(Saved{core::write_snapshot(inside.state, inside.game_states)})};
  inside.state.saved_statics = now.saved->parts.statics;
  while (!kept_.empty() && kept_.back().tick >= now.tick) kept_.pop_back();
  if (kept_.size() > ticks_) kept_.pop_front();
  kept_.push_back(std::move(now));
}

bool History::rewind(World& world, std::int64_t tick) {
  if (kept_.empty()) return false;
  const auto later = std::ranges::upper_bound(kept_.begin() + 1, kept_.end(), tick, {}, &Kept::tick);
  const core::SnapshotParts& parts = (later - 1)->saved->parts;
  world.restore(parts.joined());
  world.impl_->state.saved_statics = parts.statics;
  kept_.erase(later, kept_.end());
  return true;
}

std::optional<std::int64_t> History::oldest_tick() const {
  if (kept_.empty()) return std::nullopt;
  return kept_.front().tick;
}

}  // namespace tickcheck::reference
