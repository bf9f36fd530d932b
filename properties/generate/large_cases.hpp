// Making a staged world large. Each of these keeps the staged action, so that a judge finds in it what it would have
// found in the small world. The world's numbers must be exact.
#pragma once

#include "generate/case_config.hpp"
#include "generate/cases.hpp"

namespace tickcheck {

// Each adds about `count` bodies or inputs, or as many as the engine's limits allow.
void add_walls(Scenario& world, int count, const CaseConfig& config, Theme theme);
void cut_walls_into_tiles(Scenario& world, int count, const CaseConfig& config);
void add_movers(Scenario& world, int count, const CaseConfig& config);
// The movers all hit a wall or enter a sensor in one tick, and may die of it.
void add_volley(Scenario& world, int count, const CaseConfig& config, Theme theme);
// The movers are killed again before the action, which is put off for them. Needs the feature `kill`.
void add_churn(Scenario& world, int count, const CaseConfig& config);
// All in the tick of a staged input, and ahead of it.
void add_input_burst(Scenario& world, int count, const CaseConfig& config);

}  // namespace tickcheck
