#include "tickcheck/reference/history.hpp"

#include <algorithm>
#include <utility>

#include "api/impl.hpp"
#include "snapshot/checkpoint.hpp"
#include "snapshot/words.hpp"

namespace tickcheck::reference {

struct History::Saved {
  std::shared_ptr<const core::Checkpoint> checkpoint;
  std::vector<std::string> state_names;  // of the game states
  std::vector<Bytes> states;
};

void History::keep(const World& world) {
  World::Impl& inside = *world.impl_;
  inside.require_between_steps("History::keep");
  Saved saved;
  for (const GameState& state : inside.game_states) {
    saved.state_names.push_back(state.name);
    saved.states.push_back(state.save());
  }
  saved.checkpoint = core::make_checkpoint(inside.state);
  Kept now{world.tick(), std::make_shared<Saved>(std::move(saved))};
  while (!kept_.empty() && kept_.back().tick >= now.tick) kept_.pop_back();
  if (kept_.size() > ticks_) kept_.pop_front();
  kept_.push_back(std::move(now));
}

bool History::rewind(World& world, std::int64_t tick) {
  if (kept_.empty()) return false;
  const auto later = std::ranges::upper_bound(kept_.begin() + 1, kept_.end(), tick, {}, &Kept::tick);
  const Saved& saved = *(later - 1)->saved;
  World::Impl& inside = *world.impl_;
  inside.require_between_steps("History::rewind");
  if (!std::ranges::equal(saved.state_names, inside.game_states, {}, {}, &GameState::name))
    core::refuse_snapshot("the tick was kept with other game states than this world has");
  inside.load_game_states(std::vector<std::span<const std::byte>>(saved.states.begin(), saved.states.end()));
  core::go_back(inside.state, saved.checkpoint);
  kept_.erase(later, kept_.end());
  return true;
}

std::optional<std::int64_t> History::oldest_tick() const {
  if (kept_.empty()) return std::nullopt;
  return kept_.front().tick;
}

}  // namespace tickcheck::reference
