// Movement one axis at a time, as platformers do it.
#pragma once

#include "correct_engines/actor.hpp"

namespace tickcheck::correct {

struct AxisStyle {
  int first_axis = 0;
  bool pushes = false;        // a mover shoves the dynamic bodies in its way, and does not stop at them
  bool whole_pixels = false;  // what is left of a move is carried to the next tick
  bool single_precision = false;
  double skin = 0;         // px by which a mover stops short
  double slop = rounding;  // px of overlap that count as touching
};

Outcome move_by_axes(Actors& actors, const AxisStyle& style, bool pairs);

}  // namespace tickcheck::correct
