// Frame times, and what goes with them.
#pragma once

#include "generate/case_config.hpp"
#include "generate/cases.hpp"

namespace tickcheck {

// Frames that run about the world's `ticks`, or more. With a capture, most cases take a slice of that.
void add_frames(Scenario& world, const CaseConfig& config, Pacing pacing, const std::vector<double>* capture);

void add_rewinds(Scenario& world, Dice& dice);

}  // namespace tickcheck
