// One scenario in a reference::Game, through the public API alone.
#pragma once

#include <memory>

#include "tickcheck/engine.hpp"
#include "tickcheck/reference_game.hpp"

namespace tickcheck {

// The game's settings give what the scenario does not. It must outlive the simulation.
std::unique_ptr<Simulation> simulate_in_reference(const Scenario& scenario, const ReferenceGame& game);

}  // namespace tickcheck
