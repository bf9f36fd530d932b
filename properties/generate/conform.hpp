// Bending a scenario into one that an engine can be sent.
#pragma once

#include "tickcheck/greeting.hpp"

namespace tickcheck {

// Drops the features that the engine lacks, takes its fixed settings, and brings sizes, places, speeds and the length
// of the run within its limits. Tells whether the result is valid and fits.
bool conform(Scenario& scenario, const Greeting& engine);

// Valid, fit for the engine, sure to stay within its limits, and with no input whose effect is left to the loop.
bool is_fair_case(const Scenario& scenario, const Greeting& engine);

}  // namespace tickcheck
