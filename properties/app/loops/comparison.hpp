// What each loop policy would make of one trace of frame times.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tickcheck {

struct LoopTrial {
  // How long each frame takes before a policy adds its sleep and its steps. They are counted from 0 to a day.
  std::vector<double> frames_ms;
  double tick_hz = 60;
  double max_frame_ms = 250;
  double step_cost_ms = 0;  // real time that one step takes
};

struct JumpHeights {
  double lowest = 0;  // px
  double highest = 0;
};

struct PolicyOutcome {
  std::string policy;
  std::int64_t steps = 0;
  std::int64_t most_steps = 0;  // in one frame
  double real_ms = 0;
  double drift_ms = 0;    // the game time simulated, less real_ms
  double dropped_ms = 0;  // real time that the policy gave up on
  double judder_ms = 0;   // root mean square, over the frames, of the game time drawn less the real time that passed
  std::optional<JumpHeights> jump;  // of one jump after another; none if the trace ends before the first peak
  std::vector<double> drifts_ms;    // drift_ms as the run goes on, after some hundreds of evenly spaced frames
};

// The accumulator when each step costs time, so that a long frame makes the next one longer.
struct Spiral {
  std::vector<double> frames_ms;  // as they turn out
  std::int64_t most_steps = 0;
  double longest_frame_ms = 0;
  double game_speed = 0;  // game seconds for each real second
  bool froze = false;     // the steps of one frame took over frozen_after_ms, and the run was ended there
};

struct Spirals {
  Spiral capped;
  Spiral uncapped;
};

struct LoopComparison {
  LoopTrial trial;
  std::vector<PolicyOutcome> policies;
  std::optional<Spirals> spirals;  // when steps have a cost
};

inline constexpr double jump_speed = 600;     // px/s
inline constexpr double jump_gravity = 1800;  // px/s^2
inline constexpr double frozen_after_ms = 60'000;

// Throws std::invalid_argument for a tick rate or a cap that no loop takes.
LoopComparison compare_loops(const LoopTrial& trial);

}  // namespace tickcheck
