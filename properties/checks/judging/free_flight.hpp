// Comparing a body that meets nothing with itself in an emptier world.
#pragma once

#include <span>

#include "checks/judging/compare.hpp"
#include "checks/judging/motion.hpp"

namespace tickcheck {

struct FreeFlight {
  Comparison comparison;
  bool moved = false;  // some body was compared while it moved
};

// Follows each mover of `emptier` for as long as its path meets nothing, there or in the world that `motion` walks.
FreeFlight compare_free_flight(Motion motion, const Timeline& emptier);

// Each of two runs may stray from free flight by the tolerance, and they may stray opposite ways.
inline double free_flight_allowance(const Timeline& timeline) {
  return 2 * timeline.slack() + timeline.engine().epsilon;
}

}  // namespace tickcheck
