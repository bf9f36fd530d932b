// The same movers with no walls. That run shows how the engine flies, so that contact is not blamed for it.
#pragma once

#include <vector>

#include "checks/contact/tracker.hpp"

namespace tickcheck {

// The world, and then the run in the air if the world has walls. None if no two bodies can meet.
std::vector<Scenario> plan_with_air_run(Scenario world);

struct Flight {
  TrackerSettings settings;
  int first_stray_tick = never;  // in which a body that meets nothing strays from free flight
};

// Takes the runs of that plan.
Flight learn_flight(std::span<const Run> runs, const Greeting& engine);

}  // namespace tickcheck
