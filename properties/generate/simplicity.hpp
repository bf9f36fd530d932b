// What "simpler" means.
#pragma once

#include <compare>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

// Compared field by field, from the top. A shrink must lower it, so shrinking ends.
struct Complexity {
  bool starts_overlapping = false;  // a fault that needs no such start is the more convincing
  int bodies = 0;
  int movers = 0;
  int directions = 0;  // inputs, time scales and rewinds
  bool has_frames = false;
  int duration = 0;
  int options = 0;  // fields that are not at their defaults
  int digits = 0;
  double magnitude = 0;

  auto operator<=>(const Complexity&) const = default;
};

Complexity complexity_of(const Scenario& scenario);

}  // namespace tickcheck
