// The arithmetic of a scenario's ticks and frames.
#pragma once

#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

inline double tick_ms(const Scenario& scenario) { return 1000 / scenario.tick_hz; }

double clamped_ms(const Scenario& scenario, double frame_ms);

// The time scale in each frame.
std::vector<double> frame_scales(const Scenario& scenario);

// The most steps that one frame may run at time scale 1.
int step_bound(const Scenario& scenario);

// The last tick that an exact loop reaches.
int last_tick(const Scenario& scenario);

// The tick in which an exact loop acts on a press in each frame, and in one more frame after the last.
std::vector<int> first_tick_of_frames(const Scenario& scenario);

// Whether the frames are those of a steady display: all 1000/n ms for one whole n, within the cap, and not scaled.
bool has_steady_frames(const Scenario& scenario);

}  // namespace tickcheck
