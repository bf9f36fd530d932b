// What a pair went through in a step. It outlasts the pair's scene.
#pragma once

#include "collision/scene.hpp"

namespace tickcheck::reference::core {

struct Meeting {
  Couple bodies = 0;
  Moment began = end_of_step;  // the first press, or the entry to a sensor
  Moment ended = 0;            // the last moment in a sensor
  Way push;                    // as the pair has it
  bool pressed = false;
  bool touching = false;  // at the end
  bool sensed = false;
  bool by_first = true;  // the first came on faster
};

// Fills in the meeting, and marks the sides on which the two were blocked.
void conclude(const Scene& scene, const Pair& pair, Bodies& bodies, Meeting& meeting);

// Of one pair that was in two scenes.
Meeting combine(const Meeting& earlier, const Meeting& later);

}  // namespace tickcheck::reference::core
