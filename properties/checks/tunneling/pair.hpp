// A dynamic body and one other body in configuration space: the mover is a point, its top-left corner as the other body
// sees it, and the other is the Minkowski difference of the two boxes.
#pragma once

#include <string>

#include "checks/judging/motion.hpp"

namespace tickcheck {

struct PairMove {
  int mover = 0;
  int other = 0;
  Vec2 from;
  Vec2 to;
  Rect solid;
};

PairMove pair_move(const Motion& motion, int mover, int other);

// Holds the mover's path in this tick, as the other sees it.
Rect relative_window(const Motion& motion, const PairMove& pair);

// Whether the mover's two ends in this tick are known, and it is of a kind that solids stop.
bool is_solid_mover(const Motion& motion, int mover);

bool was_placed(const Timeline& timeline, int tick, int index);

// To have sunk in within the tolerance is to touch. But an overlap that the scenario made counts, however slight.
bool began_overlapping(const Motion& motion, int mover, int other);

// Whether the engine must keep these two movers from going through each other in this tick.
bool must_keep_apart(const Motion& motion, int mover, int other);

// How far past the face that it should have stopped at the mover ended, and along which axis.
struct Overshoot {
  int axis = 0;
  double px = 0;
};
Overshoot overshoot(const PairMove& pair, double slack);

// `what` follows "body N" in the message.
Violation pair_violation(const Motion& motion, const PairMove& pair, const char* kind, double px,
                         const std::string& what);

// Whether it is the other that ran into the mover in this tick, so that a message should name that one first.
bool is_run_into(const Motion& motion, const PairMove& pair);
// The same move, as the other sees it.
PairMove turned_round(const PairMove& pair);

}  // namespace tickcheck
