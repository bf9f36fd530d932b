// What is in a moving piece's way.
#pragma once

#include <optional>

#include "engines/samples/mutant/shift.hpp"

namespace tickcheck::mutant {

// The px between the mover and the other, if going that way would bring it against the other.
std::optional<double> gap_ahead(const Piece& mover, const Piece& other, Heading heading, Fault fault);

// Whether the piece at that place in the list takes part in collisions.
bool in_broadphase(const Pieces& pieces, std::size_t index, Fault fault);

}  // namespace tickcheck::mutant
