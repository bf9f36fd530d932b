// The time that each frame of a run brought, against the steps that it took.
#pragma once

#include <vector>

#include "tickcheck/property.hpp"

namespace tickcheck {

// One frame, with its times in steps.
struct FrameAccount {
  int number = 0;
  int last_tick = 0;
  int taken = 0;
  double due = 0;        // clamped, then scaled
  double unclamped = 0;  // scaled
  double least_due = 0;  // a loop may also cap what the scale has stretched
  double rounding = 0;   // what a clock that counts microseconds loses on the frame and its steps
  double scale = 1;
  bool near_cap = false;  // within a step of the cap, or over it
  bool calm = false;      // no longer than a step, and not scaled
};

std::vector<FrameAccount> account_for_frames(const Run& run);

}  // namespace tickcheck
