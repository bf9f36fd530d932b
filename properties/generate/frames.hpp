// Frame times, and what goes with them.
#pragma once

#include "generate/case_config.hpp"
#include "generate/cases.hpp"

namespace tickcheck {

// Frames that run about the world's `ticks`, or more. With a capture, most cases take a slice of that.
// The first `wait` ticks lead up to the action, and the pacing begins after them.
void add_frames(Scenario& world, const CaseConfig& config, Pacing pacing, const std::vector<double>* capture, int wait);

// From ticks after the first `wait`.
void add_rewinds(Scenario& world, Dice& dice, int wait);

}  // namespace tickcheck
