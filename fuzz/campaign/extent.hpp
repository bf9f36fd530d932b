// How large and how long a case is.
#pragma once

#include <algorithm>

namespace tickcheck {

struct Extent {
  int bodies = 0;  // spawned ones count
  int ticks = 0;
  int frames = 0;
  double frame_seconds = 0;  // the game time of its ticks, if it has frames

  void take_most(const Extent& other) {
    bodies = std::max(bodies, other.bodies);
    ticks = std::max(ticks, other.ticks);
    frames = std::max(frames, other.frames);
    frame_seconds = std::max(frame_seconds, other.frame_seconds);
  }
};

}  // namespace tickcheck
