// From a staged world to a large or a long case.
#pragma once

#include "generate/case_config.hpp"
#include "generate/cases.hpp"
#include "generate/reach.hpp"

namespace tickcheck {

// A trace lists every mover in every tick, so only a world with few of both is worth enlarging.
bool is_worth_enlarging(const Scenario& staged, Enlargement::Way way);

// Gives the number of ticks by which the action is put off. Where the engine or the theme rules out the way that is
// asked for, it takes another.
int enlarge(Scenario& world, Enlargement enlargement, const CaseConfig& config, Theme theme);

// Frames may run far past the action, or stall for an hour, and a large world would make that very slow.
void trim_frames_of_large_world(Scenario& world, int action_ticks, bool keeps_a_stall);

}  // namespace tickcheck
