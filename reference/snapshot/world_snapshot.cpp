// Saving and restoring a world together with the game's own state.
#include <algorithm>
#include <stdexcept>
#include <utility>

#include "api/impl.hpp"
#include "snapshot/format.hpp"

namespace tickcheck::reference {

// If one refuses, it and those before it are put back as they were.
void World::Impl::load_game_states(std::span<const std::span<const std::byte>> saved) {
  std::vector<Bytes> backups;
  try {
    for (std::size_t i = 0; i < game_states.size(); ++i) {
      backups.push_back(game_states[i].save());
      game_states[i].load(saved[i]);
    }
  } catch (...) {
    for (std::size_t i = 0; i < backups.size(); ++i) game_states[i].load(backups[i]);
    throw;
  }
}

void World::add_state(GameState state) {
  impl_->require_between_steps("add_state");
  if (state.name.empty() || !state.save || !state.load)
    throw std::invalid_argument("a game state needs a name, `save` and `load`");
  std::vector<GameState>& states = impl_->game_states;
  const auto place = std::ranges::lower_bound(states, state.name, {}, &GameState::name);
  if (place != states.end() && place->name == state.name) {
    throw std::invalid_argument("there is a game state named '" + state.name + "' already");
  }
  states.insert(place, std::move(state));
}

Bytes World::snapshot() const {
  impl_->require_between_steps("snapshot");
  return core::write_snapshot(impl_->state, impl_->game_states);
}

void World::restore(std::span<const std::byte> snapshot) {
  impl_->require_between_steps("restore");
  core::Restored restored = core::read_snapshot(snapshot, def(), impl_->game_states);
  impl_->load_game_states(restored.game_states);
  restored.state.bodies.avoid_ids_of(impl_->state.bodies);
  impl_->state = std::move(restored.state);
}

}  // namespace tickcheck::reference
