// What a World holds.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"
#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference {

struct World::Impl : core::Machinery {
  using Machinery::Machinery;

  core::Pipeline pipeline;
  std::vector<GameState> game_states;  // sorted by name

  void require_between_steps(const char* call) const {
    if (state.stepping) throw std::logic_error(std::string(call) + " cannot be called from inside a system");
  }

  void step(World& world, core::Seconds length);
};

}  // namespace tickcheck::reference
