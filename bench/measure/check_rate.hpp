// How fast `check` gets through cases, and how much of that time is the engine's.
#pragma once

#include "tickcheck/engine.hpp"

namespace tickcheck::bench {

struct CheckRate {
  double cases = 0;
  double seconds = 0;
  double engine_seconds = 0;  // inside Engine::run, which includes making the world and reading the trace
};

// Over every property that the engine can be judged by. A failure stops nothing, and shrinking is not timed.
CheckRate measure_check_rate(Engine& engine, int cases_per_property);

}  // namespace tickcheck::bench
