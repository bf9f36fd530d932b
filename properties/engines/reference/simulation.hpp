// One scenario in a reference::Game, through the public API alone.
#pragma once

#include <memory>

#include "tickcheck/engine.hpp"
#include "tickcheck/reference/game.hpp"

namespace tickcheck {

// `settings` gives what the scenario does not.
std::unique_ptr<Simulation> simulate_in_reference(const Scenario& scenario, reference::GameDef settings);

}  // namespace tickcheck
