// A platformer's character controller: across and then down, with the usual aids for the player.
#pragma once

#include "correct_engines/actor.hpp"

namespace tickcheck::correct {

struct CharacterStyle {
  double step_height =
      0;  // px that it steps up a ledge, snaps down to the ground, or is nudged round a ceiling's corner
};

// Gravity points down, and characters pass through each other.
Outcome move_characters(Actors& actors, const CharacterStyle& style);

}  // namespace tickcheck::correct
