#include <fmt/core.h>

#include <algorithm>

#include "checks/builtin.hpp"
#include "generate/cases.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

// One frame, with its times in steps.
struct FrameAccount {
  int number = 0;
  int last_tick = 0;
  int taken = 0;
  double due = 0;        // clamped, then scaled
  double unclamped = 0;  // scaled
  double least_due = 0;  // a loop may also cap what the scale has stretched
  double rounding = 0;   // what a clock that counts microseconds loses on the frame and its steps
  bool near_cap = false;
  bool calm = false;  // no longer than a step, and not scaled
};

std::vector<FrameAccount> account_for_frames(const Run& run) {
  const Scenario& scenario = run.scenario;
  const double step_ms = tick_ms(scenario);
  const double cap = scenario.max_frame_ms / step_ms;
  const std::vector<double> scales = frame_scales(scenario);
  std::vector<FrameAccount> frames;
  int tick = 0;
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const double frame_ms = std::max((*scenario.frames_ms)[i], 0.0);
    const int taken = run.trace.frames[i].steps;
    const double due = clamped_ms(scenario, frame_ms) * scales[i] / step_ms;
    tick += taken;
    frames.push_back({.number = static_cast<int>(i) + 1,
                      .last_tick = tick,
                      .taken = taken,
                      .due = due,
                      .unclamped = frame_ms * scales[i] / step_ms,
                      .least_due = std::min(due, cap),
                      .rounding = (taken + std::max(scales[i], 1.0)) * 0.001 / step_ms,
                      .near_cap = std::max(frame_ms / step_ms, due) >= cap - 1 - 1e-9,
                      .calm = scales[i] == 1 && due > 0 && due <= 1.01});
  }
  return frames;
}

Violation miscount(const char* kind, const FrameAccount& frame, double steps, std::string_view how) {
  return {.kind = kind,
          .message = fmt::format("after frame {} (tick {}) the game is {:.4g} steps {}", frame.number, frame.last_tick,
                                 steps, how),
          .tick = frame.last_tick,
          .size = steps,
          .unit = "steps"};
}

void judge_exact_clock(const std::vector<FrameAccount>& frames, Judgement& judgement) {
  double ahead = 0;
  double allowed = 1;
  for (const FrameAccount& frame : frames) {
    ahead += frame.taken - frame.due;
    allowed += frame.rounding;
    // A loop that caps its accumulator, or its steps, loses what was left over when a frame comes near the cap.
    const double behind = -ahead - (frame.near_cap ? 1 + frame.due - frame.least_due : 0);
    judgement.margin = std::min(judgement.margin, std::max(0.0, allowed - std::max(ahead, behind)));
    if (ahead > allowed) judgement.violation = miscount("runs-ahead", frame, ahead, "ahead of its time");
    if (behind > allowed) judgement.violation = miscount("falls-behind", frame, -ahead, "behind its time");
    if (judgement.violation) return;
    if (!frame.near_cap) continue;
    ahead = 0;
    allowed = 1;
  }
}

// A catch-up clock may owe the whole of a long frame, or only the clamped part, and may pay it back as slowly as it
// likes. But it never runs ahead, and what it owes shrinks over a run of calm frames.
void judge_catch_up_clock(const std::vector<FrameAccount>& frames, Judgement& judgement) {
  constexpr double calm_steps_to_judge = 8;
  double ahead = 0;
  double owed = 0;
  double allowed = 1;
  double calm_steps = 0;
  double owed_before_calm = 0;
  for (const FrameAccount& frame : frames) {
    ahead += frame.taken - frame.unclamped;
    owed = std::max(owed + frame.least_due - frame.taken - (frame.near_cap ? 1 : 0), -1.0);
    allowed += frame.rounding;
    calm_steps = frame.calm ? calm_steps + frame.due : 0;
    if (ahead > allowed) judgement.violation = miscount("runs-ahead", frame, ahead, "ahead of its time");
    if (calm_steps >= calm_steps_to_judge && owed > allowed && owed > owed_before_calm - 1) {
      judgement.violation = miscount("falls-behind", frame, owed, "behind its time, and is not catching up");
    }
    if (judgement.violation) return;
    if (calm_steps > 0 && calm_steps < calm_steps_to_judge) continue;
    calm_steps = 0;
    owed_before_calm = owed;
  }
}

class TimeAccounting final : public Property {
 public:
  std::string_view name() const override { return "time-accounting"; }
  std::string_view summary() const override {
    return "the steps taken match the time that has passed, to within one step";
  }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    return lacks_fixed_step(engine, {Feature::Loop});
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    const Pacing pacing = engine.clock == ClockKind::Smoothed ? Pacing::Steady : Pacing::Long;
    return generate_case(source, engine, {.theme = Theme::Quiet, .frames_share = 1, .pacing = pacing});
  }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& engine) const override {
    if (!scenario.frames_ms || (engine.clock == ClockKind::Smoothed && !has_steady_frames(scenario))) return {};
    return {without_rewinds(scenario)};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Run& run = runs.front();
    if (engine.clock == ClockKind::Smoothed && !has_steady_frames(run.scenario)) return {};
    Judgement judgement{.exercised = last_tick(run.scenario) >= 2};
    (engine.clock == ClockKind::CatchUp ? judge_catch_up_clock : judge_exact_clock)(account_for_frames(run), judgement);
    return judgement;
  }
};

}  // namespace

const Property& time_accounting() {
  static const TimeAccounting property;
  return property;
}

}  // namespace tickcheck
