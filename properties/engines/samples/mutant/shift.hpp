// Movement. A step is four shifts: right, left, down and up.
#pragma once

#include <cstddef>
#include <vector>

#include "engines/samples/mutant/piece.hpp"

namespace tickcheck::mutant {

struct Heading {
  int axis = 0;
  double sign = 1;
};

// One piece pressing on another, by their places in the list.
struct Press {
  std::size_t behind = 0;
  std::size_t ahead = 0;
  bool crushes = false;
  bool shoves = false;  // the one ahead went the whole way with it
};

// Moves every piece that wishes to go that way, or is pushed, as far as there is room.
std::vector<Press> shift(Pieces& pieces, Heading heading, Fault fault);

struct World;

// Changes the velocities of the two pieces.
void respond(World& world, const Press& press, Heading heading);

}  // namespace tickcheck::mutant
