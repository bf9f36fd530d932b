// Frame times, and what goes with them.
#pragma once

#include "generate/cases.hpp"
#include "generate/palette.hpp"

namespace tickcheck {

// Frames that run about the world's `ticks`, or more. With a capture, most cases take a slice of that.
void add_frames(Scenario& world, const Palette& palette, Pacing pacing, const std::vector<double>* capture);

void add_rewinds(Scenario& world, Dice& dice);

}  // namespace tickcheck
