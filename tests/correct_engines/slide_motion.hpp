// Move and slide: each body in turn backs off to a safe margin, moves until it hits, and spends the rest along the
// face.
#pragma once

#include "correct_engines/actor.hpp"

namespace tickcheck::correct {

enum class TurnOrder { ById, AsListed, LeftToRight };

struct SlideStyle {
  double margin = 0;  // px that a body keeps clear of solids before it moves
  TurnOrder order = TurnOrder::ById;
};

Outcome move_and_slide(Actors& actors, const SlideStyle& style, bool pairs);

}  // namespace tickcheck::correct
