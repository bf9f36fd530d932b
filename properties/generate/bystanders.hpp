// Places for many bodies beside a staged world, where they leave its action as it is.
#pragma once

#include <vector>

#include "generate/case_config.hpp"
#include "model/rect.hpp"

namespace tickcheck {

// Rows of equal squares.
struct Formation {
  int count = 0;
  double side = 1;
  double pitch = 2;  // from one square to the next, in a row and between rows
  int row_axis = 0;  // along which a row runs
  int row_length = 1;
  double margin = 0;  // px to keep clear all round, for bodies that move
};

// The places of the formation, row by row, as near to the action as is safe. They are clear of the staged bodies, and
// of all that those can get to. There are fewer than asked if the engine's range has no room.
std::vector<Box> places_beside(const Scenario& staged, const Formation& formation, const CaseConfig& config);

// At least `px`, and the side of no staged body, so that a crowd can be told from those.
double crowd_side(const Scenario& staged, double px, const CaseConfig& config);

}  // namespace tickcheck
