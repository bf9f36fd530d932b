// What a World holds.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"
#include "tickcheck/reference/world.hpp"
#include "world/static_hash.hpp"

namespace tickcheck::reference {

struct World::Impl : core::Machinery {
  using Machinery::Machinery;

  core::Pipeline pipeline;
  std::vector<GameState> game_states;  // sorted by name
  core::StaticHash static_hash;

  void require_between_steps(const char* call) const {
    if (state.stepping) throw std::logic_error(std::string(call) + " cannot be called from inside a system");
  }

  // One for each game state.
  void load_game_states(std::span<const std::span<const std::byte>> saved);
  // Throws std::out_of_range.
  const core::Body& living_body(BodyId id);
  void step(World& world, core::Seconds length);
};

}  // namespace tickcheck::reference
