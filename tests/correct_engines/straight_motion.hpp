// Movement in straight lines, from one impact to the next.
#pragma once

#include <optional>

#include "correct_engines/actor.hpp"

namespace tickcheck::correct {

enum class Response {
  StopDead,  // both lose all their velocity
  Bounce,    // both rebound with no loss
  Slide,     // both keep their velocity along the face, less friction, and rebound by their restitution
};

// A hit no faster than `resting_speed` does not bounce, or a body on a floor would hop in every tick.
Outcome move_straight(Actors& actors, Response response, bool pairs, double resting_speed);

// When a box that goes by `move` is more than `depth` px inside another, in shares of the move.
struct Passage {
  double enter = 0;
  double leave = 0;
  int axis = 0;  // on which it comes in last
};
std::optional<Passage> passage(const Box& mover, Vec2 move, const Box& other, double depth);

}  // namespace tickcheck::correct
