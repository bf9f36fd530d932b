// The changes that may make a case simpler, the boldest first.
#pragma once

#include <functional>
#include <vector>

#include "tickcheck/scenario.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck {

// It is applied to a copy of the scenario that it was made for. The result may be invalid, or no simpler.
using Edit = std::function<void(Scenario&)>;

// With `keep_places`, walls stay where they are and ids as they are, since they are those of a user's level.
std::vector<Edit> shrinking_edits(const Scenario& scenario, bool keep_places);

// Defaults for options, and rounder numbers.
void add_number_edits(const Scenario& scenario, bool keep_places, std::vector<Edit>& edits);

// These take out the frames or ticks after the first `first`, up to `end`, and bring forward what came after them.
void remove_frame_range(Scenario& scenario, int first, int end);
void remove_tick_range(Scenario& scenario, int first, int end);

// The scenario from the state after `tick` on. That frees it of bodies whose only part was to set others going.
Scenario started_later(const Scenario& scenario, const Trace& trace, int tick);

}  // namespace tickcheck
