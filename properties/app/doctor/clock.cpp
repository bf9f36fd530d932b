// Whether the loop smooths its frame times: it keeps time under steady frames, but not frame by frame.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/doctor/examinations.hpp"
#include "model/timing.hpp"

namespace tickcheck::doctor {
namespace {

// An exact clock is never a whole step off.
constexpr double most_exact_lag = 1.25;

// How many steps the loop is behind its time after each frame.
std::vector<double> lags_under(EngineUnderTest& engine, const std::vector<double>& frames_ms) {
  Scenario scenario = engine.rest();
  scenario.bodies[0].kind = Kind::Static;  // so that nothing falls past the engine's limits
  scenario.ticks = 0;
  scenario.frames_ms = frames_ms;
  const Trace trace = engine.run_anyway(scenario);
  std::vector<double> lags(frames_ms.size());
  double lag = 0;
  for (std::size_t i = 0; i < lags.size(); ++i) {
    lags[i] = lag += frames_ms[i] / tick_ms(scenario) - trace.frames[i].steps;
  }
  return lags;
}

// In steps, over the later half of that many equal frames, by when any smoothing has settled.
double steady_drift(EngineUnderTest& engine, double frame_ms, std::size_t frames) {
  const std::vector<double> lags = lags_under(engine, std::vector(frames, frame_ms));
  return std::abs(lags.back() - lags[frames / 2]);
}

// The longest frame of a whole rate, such as a display has, that is no longer than this.
double whole_rate_frame_ms(double ms) { return 1000 / std::ceil(1000 / ms - 1e-9); }

// What shows that the clock is smoothed; empty if nothing does.
std::string sign_of_smoothing(EngineUnderTest& engine) {
  const Scenario usual = engine.rest();
  const double step_ms = tick_ms(usual);
  // Near its cap, even an exact loop may drop a step.
  const double longest_ms = std::min(6 * step_ms, usual.max_frame_ms - 1.1 * step_ms);
  if (longest_ms < 0.9 * step_ms) return "";
  const double long_ms = whole_rate_frame_ms(longest_ms);
  const double short_ms = whole_rate_frame_ms(step_ms / 2.4);
  // A loop that loses steady time has a fault, which a smoothed clock in the greeting would not excuse.
  if (std::max(steady_drift(engine, short_ms, 1200), steady_drift(engine, long_ms, 40)) > most_exact_lag) return "";

  std::vector<double> hitch(20, short_ms);
  hitch.insert(hitch.end(), 2, long_ms);
  const std::vector<double> lags = lags_under(engine, hitch);
  if (const double lag = lags.back() - lags[19]; lag > most_exact_lag) {
    return fmt::format("two sudden frames of {:.4g} ms leave it {:.2g} steps behind", long_ms, lag);
  }
  const double near_ms = 1.008 * step_ms;
  if (steady_drift(engine, near_ms, 600) > most_exact_lag && steady_drift(engine, step_ms, 600) <= most_exact_lag) {
    return fmt::format("it takes frames of {:.4g} ms for {:.4g} ms", near_ms, step_ms);
  }
  return "";
}

}  // namespace

void examine_clock(EngineUnderTest& engine, Remarks& remarks) {
  if (!engine.greeting().has(Feature::Loop) || engine.greeting().clock != ClockKind::Exact) return;
  const std::string sign = sign_of_smoothing(engine);
  if (sign.empty()) return;
  engine.amend([](Greeting& greeting) { greeting.clock = ClockKind::Smoothed; });
  remarks.push_back(
      suggestion("clock", "the loop keeps time under steady frames, but " + sign, R"("clock": "smoothed")"));
}

}  // namespace tickcheck::doctor
