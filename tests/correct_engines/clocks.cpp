#include "correct_engines/clocks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace tickcheck::correct {
namespace {

// A clock made of a function that keeps its own state.
template <typename Advance>
std::unique_ptr<Clock> clock_from(Advance advance) {
  class FunctionClock final : public Clock {
   public:
    explicit FunctionClock(Advance function) : function_(std::move(function)) {}
    Due advance(FrameTime time) override { return function_(time); }

   private:
    Advance function_;
  };
  return std::make_unique<FunctionClock>(std::move(advance));
}

double game_time_ms(FrameTime time, const Scenario& scenario) {
  return std::clamp(time.elapsed_ms, 0.0, scenario.max_frame_ms) * time.scale;
}

// Takes the whole steps out of `owed`.
Due pay(double& owed, const Scenario& scenario) {
  const double steps = std::floor(owed);
  owed -= steps;
  return {static_cast<int>(steps), 1 / scenario.tick_hz, owed};
}

// Rounding may carry the last hair of a step into a capped frame; it can wait for the next.
int most_steps(const Scenario& scenario, double scale) {
  return static_cast<int>(std::floor(scenario.max_frame_ms * scenario.tick_hz / 1000 * std::max(1.0, scale))) + 1;
}

}  // namespace

std::unique_ptr<Clock> accumulator_clock(const Scenario& scenario) {
  return clock_from([&scenario, accumulator_s = 0.0](FrameTime time) mutable {
    Due due{.step_s = 1 / scenario.tick_hz};
    accumulator_s += game_time_ms(time, scenario) / 1000;
    while (accumulator_s >= due.step_s && due.steps < most_steps(scenario, time.scale)) {
      accumulator_s -= due.step_s;
      ++due.steps;
    }
    due.alpha = std::min(accumulator_s / due.step_s, std::nextafter(1.0, 0.0));
    return due;
  });
}

std::unique_ptr<Clock> total_time_clock(const Scenario& scenario) {
  return clock_from([&scenario, total_ms = 0.0, taken = 0.0](FrameTime time) mutable {
    total_ms += game_time_ms(time, scenario);
    double owed = total_ms * scenario.tick_hz / 1000 - taken;
    Due due = pay(owed, scenario);
    due.steps = std::min(due.steps, most_steps(scenario, time.scale));
    taken += due.steps;
    return due;
  });
}

std::unique_ptr<Clock> forgetful_clock(const Scenario& scenario) {
  return clock_from([&scenario, owed = 0.0](FrameTime time) mutable {
    if (time.elapsed_ms > scenario.max_frame_ms) owed = 0;
    owed += game_time_ms(time, scenario) * scenario.tick_hz / 1000;
    return pay(owed, scenario);
  });
}

std::unique_ptr<Clock> catch_up_clock(const Scenario& scenario) {
  return clock_from([&scenario, owed = 0.0](FrameTime time) mutable {
    owed += std::max(0.0, time.elapsed_ms) * time.scale * scenario.tick_hz / 1000;
    const double steps = std::min<double>(std::floor(owed), most_steps(scenario, 1));
    owed -= steps;
    return Due{static_cast<int>(steps), 1 / scenario.tick_hz, owed - std::floor(owed)};
  });
}

std::unique_ptr<Clock> smoothed_clock(const Scenario& scenario) {
  return clock_from([&scenario, recent_ms = std::vector<double>(), owed = 0.0](FrameTime time) mutable {
    if (recent_ms.size() == 5) recent_ms.erase(recent_ms.begin());
    recent_ms.push_back(std::max(0.0, time.elapsed_ms));
    std::vector<double> sorted_ms = recent_ms;
    std::ranges::sort(sorted_ms);
    const double median_ms = sorted_ms[sorted_ms.size() / 2];
    const double snapped_ms = median_ms > 0 ? 1000 / std::max(1.0, std::round(1000 / median_ms)) : 0;
    owed += game_time_ms({snapped_ms, time.scale}, scenario) * scenario.tick_hz / 1000;
    return pay(owed, scenario);
  });
}

std::unique_ptr<Clock> variable_clock(const Scenario& scenario) {
  return clock_from([&scenario](FrameTime time) { return Due{1, game_time_ms(time, scenario) / 1000}; });
}

}  // namespace tickcheck::correct
