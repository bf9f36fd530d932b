// Six honest ways to turn frame times into steps.
#pragma once

#include <memory>

#include "tickcheck/engine.hpp"

namespace tickcheck::correct {

struct Due {
  int steps = 0;
  double step_s = 0;
  double alpha = 0;
};

class Clock {
 public:
  virtual ~Clock() = default;
  virtual Due advance(FrameTime time) = 0;
};

using MakeClock = std::unique_ptr<Clock> (*)(const Scenario&);

// Subtracts steps from an accumulator of seconds.
std::unique_ptr<Clock> accumulator_clock(const Scenario& scenario);
// Adds up game time, and takes the steps that the total has reached.
std::unique_ptr<Clock> total_time_clock(const Scenario& scenario);
// An accumulator that throws its remainder away after a frame that was capped.
std::unique_ptr<Clock> forgetful_clock(const Scenario& scenario);
// Drops no time: a long frame is paid back over those that follow.
std::unique_ptr<Clock> catch_up_clock(const Scenario& scenario);
// Goes by the median of the last few frames, snapped to a whole rate.
std::unique_ptr<Clock> smoothed_clock(const Scenario& scenario);
// One step a frame, as long as the frame.
std::unique_ptr<Clock> variable_clock(const Scenario& scenario);

}  // namespace tickcheck::correct
