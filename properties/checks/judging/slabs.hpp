// Rows of tiles, as the slabs that they should act like.
#pragma once

#include "tickcheck/scenario.hpp"

namespace tickcheck {

// Greedy meshing. Joins walls that are alike, of one thickness, and end to end: first in rows, then in columns. A slab
// takes the id and the place in the list of its first tile. Walls that can die, or that an input or an AI names, stay
// as they are.
Scenario with_tiles_joined(Scenario scenario);

}  // namespace tickcheck
