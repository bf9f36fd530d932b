// What makes a scenario valid. Every range includes its ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

namespace valid {

inline constexpr std::size_t max_bodies = 2'000'000;  // spawned ones included
inline constexpr std::size_t max_inputs = 2'000'000;
inline constexpr std::size_t max_frames = 10'000'000;  // also of time_scales
inline constexpr std::size_t max_rewinds = 1000;       // each keeps a snapshot
inline constexpr std::size_t max_expectations = 10'000;
inline constexpr int max_steps = 10'000'000;  // those that rewinds repeat included
// The most moving bodies that are alive at once, times steps, or times frames if there are more of those.
inline constexpr double max_work = 20'000'000;

inline constexpr BodyId max_id = (BodyId{1} << 53) - 1;  // what a JavaScript number holds
inline constexpr double max_coordinate = 1'000'000;      // px, of a top-left corner
inline constexpr double min_size = 1.0 / 256;            // px
inline constexpr double max_size = 2'000'000;            // px
inline constexpr double max_speed = 1'000'000;           // px/s on each axis, of a velocity or an impulse
inline constexpr double max_gravity = 1'000'000;         // px/s^2 on each axis
inline constexpr double min_mass = 1e-6;
inline constexpr double max_mass = 1e9;
inline constexpr double max_friction = 1000;
inline constexpr double max_drag = 1000;  // per second
inline constexpr double max_hp = 1e9;     // also of damage
inline constexpr double max_step_height = 1e5;
inline constexpr double max_time_rate = 100;
inline constexpr double max_time_scale = 1000;
inline constexpr double min_tick_hz = 1;
inline constexpr double max_tick_hz = 10'000;
inline constexpr double min_frame_cap_ms = 0.001;
inline constexpr double max_frame_cap_ms = 86'400'000;

}  // namespace valid

struct Problem {
  std::string place;  // as in the file, such as "bodies[3].box"; empty for the scenario as a whole
  std::string cause;
};

// The first thing that is wrong with the scenario. It builds no text when nothing is.
std::optional<Problem> first_problem(const Scenario& scenario);

inline bool is_valid(const Scenario& scenario) { return !first_problem(scenario); }

// The steps that an exact loop takes. Rewinds add to `ticks`, but not to what the frames' time allows.
double expected_steps(const Scenario& scenario);

// About how many entries its trace has: one for each tick, and one for each moving body in each.
double trace_size(const Scenario& scenario);

}  // namespace tickcheck
