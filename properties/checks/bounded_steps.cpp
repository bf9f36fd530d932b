#include <fmt/core.h>

#include <algorithm>

#include "checks/builtin.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view frame_over_the_cap = "a frame over the cap";
constexpr std::string_view frame_of_minutes = "a frame of a minute or more";
constexpr std::string_view frame_after_a_stall = "the frame after one that was over the cap";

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
      if (scales[i] > 1) continue;
      const double frame_ms = (*scenario.frames_ms)[i];
      const int steps = trace.frames[i].steps;
      // A loop that never steps has shown nothing.
      const bool is_long = frame_ms * scales[i] >= (bound + 1) * tick_ms(scenario) && !trace.ticks.empty();
      judgement.exercised = judgement.exercised || is_long;
      mark_reached(judgement, frame_over_the_cap, is_long);
      mark_reached(judgement, frame_of_minutes, is_long && frame_ms >= 60'000);
      mark_reached(judgement, frame_after_a_stall, is_long && i + 1 < scales.size() && scales[i + 1] <= 1);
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

  std::vector<std::string_view> situations(const Greeting& /*engine*/) const override {
    return {frame_over_the_cap, frame_of_minutes, frame_after_a_stall};
  }
};

}  // namespace

const Property& bounded_steps() {
  static const BoundedSteps property;
  return property;
}

}  // namespace tickcheck
