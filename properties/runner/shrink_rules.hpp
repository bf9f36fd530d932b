// How a scenario may be shrunk for an engine, in the form that runner/shrink_loop.hpp takes.
#pragma once

#include <vector>

#include "generate/shrinks.hpp"
#include "generate/simplicity.hpp"
#include "tickcheck/greeting.hpp"

namespace tickcheck {

struct ShrinkRules {
  Greeting engine;
  bool keep_places = false;  // of the walls, since they are those of a user's level
  // False for a case that was never sure to stay within the engine's limits, such as a user's long scenario.
  bool stay_within_limits = true;

  std::vector<Edit> edits(const Scenario& scenario) const { return shrinking_edits(scenario, keep_places); }
  static Complexity complexity(const Scenario& scenario) { return complexity_of(scenario); }
  bool allow(const Scenario& scenario) const;
  // With one body gone, another can often go too, and each removal makes all later tries cheaper.
  static bool starts_over(const Complexity& before, const Complexity& after) { return after.bodies < before.bodies; }
};

}  // namespace tickcheck
