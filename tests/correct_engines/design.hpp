// The choices that are left to an engine. Each correct engine is one set of them.
#pragma once

#include <variant>

#include "correct_engines/axis_motion.hpp"
#include "correct_engines/character_motion.hpp"
#include "correct_engines/clocks.hpp"
#include "correct_engines/slide_motion.hpp"
#include "correct_engines/straight_motion.hpp"

namespace tickcheck::correct {

enum class Integrator { VelocityFirst, PositionFirst, Trapezoid };

enum class Drawing {
  FromStart,      // between where the tick began, after any teleport, and where it ended
  SnapOnArrival,  // the same, but a body that has just appeared is drawn where it is
  WholePixels,    // from the start, rounded
  AlongVelocity,  // ahead, at its velocity
  AlongLastMove,  // ahead, as it moved in the last tick
};

struct Design {
  Greeting greeting;
  std::variant<AxisStyle, Response, CharacterStyle, SlideStyle> motion;
  Integrator integrator = Integrator::VelocityFirst;
  MakeClock clock = accumulator_clock;
  Drawing drawing = Drawing::FromStart;
  bool reports_velocity = true;
  bool reports_updates = false;
  bool lists_newest_first = false;
  bool contact_lasts_while_touching = false;  // else it ends as soon as neither presses
  const char* animation_prefix = "";          // an animation is named after the state that it shows
  double damping = 0;                         // per second, on every body
};

std::unique_ptr<Simulation> create_game(const Scenario& scenario, const Design& design);

}  // namespace tickcheck::correct
