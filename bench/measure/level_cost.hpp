// What it costs to change, hash and rewind a level of many tiles and few movers.
#pragma once

#include "tickcheck/engine.hpp"

namespace tickcheck::bench {

// A map of so many tiles, with 22 bodies that run on its top.
Scenario tile_level(int tiles);

// The median time to remove one tile and take a step.
double measure_tile_removal_ns(const Scenario& level, LinkedEngine& engine);

// Of the reference. Each is a median.
struct RollbackCost {
  double rewind_ns = 0;           // going back 8 ticks and running them again
  double changing_rewind_ns = 0;  // likewise, when each of them removes a tile
  double hash_ns = 0;             // after a step that removed one
  double history_bytes = 0;       // for such a step
};
RollbackCost measure_rollback(const Scenario& level);

}  // namespace tickcheck::bench
