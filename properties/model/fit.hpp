// Whether an engine can fairly be sent a scenario.
#pragma once

#include <optional>
#include <string>

#include "tickcheck/greeting.hpp"

namespace tickcheck {

// Why the engine cannot be sent the scenario: a feature, a fixed setting, its clock, or a value past its limits.
std::optional<std::string> misfit(const Scenario& scenario, const Greeting& engine);

// No body goes faster than `speed` in a run of this length, or further than `coordinate` from the origin, whatever
// it meets. Only a long chain of bounces between unequal masses can beat it.
struct MotionBound {
  double speed = 0;
  double coordinate = 0;
};
MotionBound bound_motion(const Scenario& scenario, const Limits& limits, double seconds);

// The part of a velocity that points along gravity; 0 if there is no gravity.
double fall_speed(Vec2 velocity, Vec2 gravity);

// The longest side that a moving body can have: the engine's max_size, rounded down to its grid.
double largest_mover_side(const Limits& limits);

// The most game time that any kind of loop spends on the scenario.
double longest_run_seconds(const Scenario& scenario, const Greeting& engine);

// Whether the bodies are sure to stay within the engine's limits. Generated cases are; a user's file may not be.
bool stays_within_limits(const Scenario& scenario, const Greeting& engine, double seconds);
bool stays_within_limits(const Scenario& scenario, const Greeting& engine);

}  // namespace tickcheck
