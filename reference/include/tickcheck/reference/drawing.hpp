// Where to draw a body between two ticks.
#pragma once

#include <cstdint>

#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference {

enum class Drawing : std::uint8_t {
  Interpolate,  // between the last two ticks: always a place where the body was, and one tick late
  Extrapolate,  // past the last tick: not late, but it overshoots a stop by up to one tick's move
};

// A spawn or a teleport is not smeared, since the body's previous position is its new one.
inline Box drawn_box(const BodyState& body, double alpha, Drawing drawing = Drawing::Interpolate) {
  const Vec2 from = drawing == Drawing::Interpolate ? body.previous_position : body.box.position();
  const Vec2 at = from + (body.box.position() - body.previous_position) * alpha;
  return {at.x, at.y, body.box.width, body.box.height};
}

}  // namespace tickcheck::reference
