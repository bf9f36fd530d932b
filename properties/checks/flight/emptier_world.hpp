// Comparing a body with itself in an emptier world, for as long as it meets nothing that only the full world has.
#pragma once

#include "checks/judging/compare.hpp"
#include "checks/judging/motion.hpp"

namespace tickcheck {

struct EmptierWorld {
  Comparison comparison;
  bool flew = false;  // some body was compared while it moved and met nothing
  bool slid = false;  // some body was compared while it stood or slid on a wall
};

// Follows each mover of `emptier` through that world and through the one that `motion` walks.
EmptierWorld compare_with_emptier_world(Motion motion, const Timeline& emptier);

// Each of two runs may stray from free flight by the tolerance, and they may stray opposite ways.
inline Comparison comparison_within_tolerance(const Timeline& timeline) {
  return {2 * timeline.slack() + timeline.engine().epsilon, Comparison::Depth::Outcome};
}

}  // namespace tickcheck
