#include <fmt/core.h>

#include <algorithm>

#include "checks/builtin.hpp"
#include "checks/judging/frame_account.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view long_run = "a run of a hundred frames or more";
constexpr std::string_view capped_frame = "a frame over the cap";
constexpr std::string_view negative_frame = "a frame of negative length";
constexpr std::string_view paused_frame = "a pause";
constexpr std::string_view scaled_frame = "slow or fast motion";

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
    const std::vector<FrameAccount> frames = account_for_frames(run);
    (engine.clock == ClockKind::CatchUp ? judge_catch_up_clock : judge_exact_clock)(frames, judgement);
    if (!judgement.exercised) return judgement;
    mark_reached(judgement, long_run, frames.size() >= 100);
    for (const FrameAccount& frame : frames) {
      mark_reached(judgement, capped_frame, frame.unclamped > frame.due);
      mark_reached(judgement, negative_frame, (*run.scenario.frames_ms)[frame.number - 1] < 0);
      if (frame.scale != 1) mark_reached(judgement, frame.scale == 0 ? paused_frame : scaled_frame);
    }
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    const bool any_frames = engine.clock != ClockKind::Smoothed;
    const bool scales = any_frames && engine.has(Feature::TimeControl);
    return those_that_apply({{long_run},
                             {capped_frame, any_frames},
                             {negative_frame, any_frames},
                             {paused_frame, scales},
                             {scaled_frame, scales}});
  }
};

}  // namespace

const Property& time_accounting() {
  static const TimeAccounting property;
  return property;
}

}  // namespace tickcheck
