// Growing a case on an excerpt of a user's scenario or level.
#pragma once

#include "generate/case_config.hpp"
#include "generate/cases.hpp"

namespace tickcheck {

inline constexpr int longest_grown_run = 60;  // ticks

// The base's bodies and inputs, with new movers in its free space that head for what is there: for the first bodies
// above all.
void grow_world(Scenario& world, const Scenario& base, CaseConfig& config, Theme theme);

}  // namespace tickcheck
