// Which cases of a run are large or long, and in what way. Real faults sit behind fixed buffers, counters that wrap,
// sleep timers and periodic rebuilds, and no small case gets that far.
#pragma once

#include <optional>

#include "tickcheck/property.hpp"

namespace tickcheck {

struct Enlargement {
  enum class Way {
    Walls,   // among many other walls
    Tiles,   // with its walls cut into tiles
    Movers,  // among many other movers
    Volley,  // while many movers meet something in one tick
    Churn,   // after many spawns and kills
    Inputs,  // behind many other inputs of the same tick
    Rest,    // after a long time in which nothing moves
    Rally,   // after a long time in which one body goes to and fro
  };

  Way way = Way::Walls;
  int size = 0;  // the bodies, inputs or ticks that the case is to get past
};

// Nothing for an ordinary case. It goes by the case's place in the run, so the small cases come first and find what
// they can, each way has its turn, and a longer run begins with the cases of a shorter one.
std::optional<Enlargement> enlargement_of(const CaseSource& source);

}  // namespace tickcheck
