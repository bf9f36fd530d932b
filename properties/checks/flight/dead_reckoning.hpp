// Dead reckoning: follows each mover's velocity from its inputs, gravity and drag, and compares each move with it for
// as long as the body meets nothing. After a collision, the velocity is learnt anew from the trace.
#pragma once

#include <optional>

#include "checks/judging/timeline.hpp"

namespace tickcheck {

// What was there to judge.
struct FlightsSeen {
  bool input = false;    // one that was large enough to see
  bool jump = false;     // such an input, to a body that stood on a wall
  bool press = false;    // such an input, pressed in a frame of no steps
  bool placing = false;  // a spawn or a teleport
  bool drag = false;
  double margin = 1;  // near 0 if a move came close to straying
};

// A move that the body's velocity does not explain.
struct Stray {
  enum class Cause {
    Input,    // it is the move that an input would give if it came early, late, twice or not at all
    Placing,  // the body did not go on from where it was put
    Unknown,
  };

  Cause cause = Cause::Unknown;
  std::string mistiming;  // for Input: which of those, in words
  int tick = 0;
  int mover = 0;
  bool placed = false;
  bool after_collision = false;
  int axis = 0;         // on which it strayed the most
  double moved = 0;     // px along that axis
  double expected = 0;  // the nearest to that which would have been right
};

struct Reckoning {
  FlightsSeen seen;
  std::optional<Stray> stray;  // the first
};

// A body with an AI is not followed: it steers itself.
Reckoning reckon_flights(const Timeline& timeline);

}  // namespace tickcheck
