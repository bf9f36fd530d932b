// Which features a scenario needs.
#pragma once

#include <vector>

#include "tickcheck/greeting.hpp"

namespace tickcheck {

Features all_features();

// The greeting by which a scenario is judged: a character in it counts as the engine's own step_height would.
Greeting greeting_for(const Scenario& scenario, Greeting engine);
std::vector<Feature> list_features(Features features);

// `pairs`, `events` and `render` are never among them: they change what an engine does, not what it is sent.
// Nor is `changing-walls`, which only widens what is generated.
Features features_used(const Scenario& scenario);

// The features that the scenario uses and the engine lacks. Gravity that the engine fixes needs no feature.
std::vector<Feature> missing_features(const Scenario& scenario, const Greeting& engine);

}  // namespace tickcheck
