#include <fmt/core.h>

#include <algorithm>

#include "checks/builtin.hpp"
#include "generate/cases.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

class BoundedSteps final : public Property {
 public:
  std::string_view name() const override { return "bounded-steps"; }
  std::string_view summary() const override { return "no frame, however long, runs more steps than its cap allows"; }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    return lacks_fixed_step(engine, {Feature::Loop});
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Quiet, .frames_share = 1, .pacing = Pacing::Stalls});
  }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    if (!scenario.frames_ms) return {};
    return {without_rewinds(scenario)};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const auto& [scenario, trace] = runs.front();
    const std::vector<double> scales = frame_scales(scenario);
    const int bound = step_bound(scenario);
    Judgement judgement;
    int ticks_before = 0;
    for (std::size_t i = 0; i < trace.frames.size() && !judgement.violation; ticks_before += trace.frames[i++].steps) {
      // A smoothed clock carries some of a frame's stretched time into those that follow.
      if (scales[i] > 1 && engine.clock == ClockKind::Smoothed) break;
      if (scales[i] != 1) continue;
      const double frame_ms = (*scenario.frames_ms)[i];
      const int steps = trace.frames[i].steps;
      // A loop that never steps has shown nothing.
      judgement.exercised =
          judgement.exercised || (frame_ms >= (bound + 1) * tick_ms(scenario) && !trace.ticks.empty());
      judgement.margin = std::min(judgement.margin, std::max(0.0, 1 - steps / (bound + 1.0)));
      if (steps <= bound) continue;
      judgement.violation = {
          .kind = "too-many-steps",
          .message =
              fmt::format("frame {} ({:g} ms) ran {} steps from tick {}; a cap of {:g} ms at {:g} Hz allows {}", i + 1,
                          frame_ms, steps, ticks_before + 1, scenario.max_frame_ms, scenario.tick_hz, bound),
          .tick = ticks_before + bound + 1,
          .size = static_cast<double>(steps - bound),
          .unit = "steps"};
    }
    return judgement;
  }
};

}  // namespace

const Property& bounded_steps() {
  static const BoundedSteps property;
  return property;
}

}  // namespace tickcheck
