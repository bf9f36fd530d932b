#include <algorithm>

#include "checks/builtin.hpp"
#include "checks/judging/compare.hpp"
#include "checks/judging/motion.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"
#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"
#include "support/dice.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view under_other_frames = "under other frame times";

constexpr std::string_view frame_of_several_steps = "a frame of several steps";
constexpr std::string_view frame_of_no_step = "a frame of no steps";
constexpr std::string_view scaled_frames = "a pause or a change of time scale";
constexpr std::string_view collision_in_frames = "a collision under two sets of frame times";

// About as long, in frames of the given number of ticks.
Scenario with_steady_frames(Scenario scenario, double ticks_a_frame) {
  const double frame_ms = std::min(ticks_a_frame * tick_ms(scenario), scenario.max_frame_ms);
  const double frames = std::min(last_tick(scenario) * tick_ms(scenario) / frame_ms + 1e-9, 1e6);
  scenario.frames_ms.emplace(std::max(1, static_cast<int>(frames)), frame_ms);
  scenario.time_scales.clear();
  return scenario;
}

// Halving is exact, so the frame ends are shared to the bit.
Scenario with_halved_frames(Scenario scenario) {
  std::vector<double> halves;
  for (const double frame_ms : *scenario.frames_ms) halves.insert(halves.end(), 2, frame_ms / 2);
  scenario.frames_ms = std::move(halves);
  return scenario;
}

// How a variable step treats a frame of no length, or one over the cap, is its own choice.
void keep_plain_frames(Scenario& scenario) {
  scenario.time_scales.clear();
  std::erase_if(*scenario.frames_ms,
                [&](double frame_ms) { return frame_ms <= 0 || frame_ms > scenario.max_frame_ms; });
}

// Steps of other lengths round differently, and at an exact corner rounding decides which way a body goes.
void break_exact_ties(Scenario& scenario, const Greeting& engine, Dice dice) {
  const auto nudge = [&](Vec2& velocity) {
    for (const int axis : {0, 1}) velocity[axis] *= dice.between(0.97, 1);
  };
  for_each_body(scenario, [&](Body& body) { nudge(body.velocity); });
  for (Input& input : scenario.inputs) {
    if (input.action != Action::Teleport) nudge(input.value);
  }
  conform(scenario, engine);
}

// Gives the number of ticks of `a` that were compared.
std::size_t compare_shared_frame_ends(const Run& a, const Run& b, Comparison& comparison) {
  struct Place {
    std::size_t frames = 0;
    std::size_t ticks = 0;
    double ms = 0;

    void advance(const Run& run) {
      ticks += run.trace.frames[frames].steps;
      ms += (*run.scenario.frames_ms)[frames++];
    }
  } ours, theirs;
  std::size_t compared = 0;
  while (ours.frames < a.trace.frames.size()) {
    ours.advance(a);
    while (theirs.frames < b.trace.frames.size() && theirs.ms < ours.ms - 1e-9) theirs.advance(b);
    if (std::abs(theirs.ms - ours.ms) > 1e-9 || ours.ticks == 0 || theirs.ticks == 0) continue;
    compared = ours.ticks;
    comparison.add(static_cast<int>(compared), a.trace.ticks[ours.ticks - 1], b.trace.ticks[theirs.ticks - 1]);
  }
  return compared;
}

class FrameIndependence final : public Property {
 public:
  std::string_view name() const override { return "frame-independence"; }
  std::string_view summary() const override { return "each tick is the same under any frame times"; }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    return lacks_feature(engine, {Feature::Loop});
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    Scenario scenario = generate_case(source, engine, {.frames_share = 1, .least_ticks = 6});
    if (engine.clock == ClockKind::Variable) break_exact_ties(scenario, engine, Dice(source.seed));
    return scenario;
  }

  // Frame times that all agree with steady ones agree with each other.
  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& engine) const override {
    if (!scenario.frames_ms) return {};
    Scenario first = without_rewinds(scenario);
    turn_presses_into_ticks(first);  // a press belongs to a frame, so it rightly moves with the frames
    if (engine.clock == ClockKind::Variable) keep_plain_frames(first);
    if (first.frames_ms->empty()) return {};
    if (engine.clock == ClockKind::Variable) return {first, with_halved_frames(first)};
    Scenario second = with_steady_frames(first, 1);
    if (second == first) second = with_steady_frames(first, 2.5);
    return {std::move(first), std::move(second)};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    Judgement judgement;
    const Run& first = runs.front();
    for (const Run& other : runs.subspan(1)) {
      // A variable step has other ticks for its events to fall in.
      Comparison comparison(engine.epsilon, engine.clock == ClockKind::Variable ? Comparison::Depth::Outcome
                                                                                : Comparison::Depth::Gameplay);
      std::size_t compared = std::min(first.trace.ticks.size(), other.trace.ticks.size());
      if (engine.clock == ClockKind::Variable) {
        compared = compare_shared_frame_ends(first, other, comparison);
      } else {
        comparison.add(first.trace, other.trace);
      }
      judgement.exercised = judgement.exercised || anything_moved(first, compared);
      judgement.margin = std::min(judgement.margin, comparison.margin());
      if (!judgement.violation) judgement.violation = comparison.violation("frame-times", under_other_frames);
    }
    if (!judgement.exercised) return judgement;
    for (const Frame& frame : first.trace.frames) {
      if (frame.steps != 1) mark_reached(judgement, frame.steps == 0 ? frame_of_no_step : frame_of_several_steps);
    }
    mark_reached(judgement, scaled_frames, !first.scenario.time_scales.empty());
    mark_reached(judgement, collision_in_frames, has_encounter(Timeline(first, engine)));
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    const bool fixed_step = engine.clock != ClockKind::Variable;
    return those_that_apply({{frame_of_several_steps, fixed_step},
                             {frame_of_no_step, fixed_step},
                             {scaled_frames, fixed_step && engine.has(Feature::TimeControl)},
                             {collision_in_frames}});
  }
};

}  // namespace

const Property& frame_independence() {
  static const FrameIndependence property;
  return property;
}

}  // namespace tickcheck
