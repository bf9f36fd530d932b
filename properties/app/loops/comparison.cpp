#include "app/loops/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/loops/jumper.hpp"
#include "tickcheck/reference/loop.hpp"

namespace tickcheck {
namespace {

using reference::Milliseconds;

constexpr double day_ms = 86'400'000;
constexpr std::size_t most_drift_samples = 600;

struct PlayedFrame {
  reference::FramePlan plan;
  double real_ms;
  double game_ms;
};

// A loop on a simulated clock. A frame lasts its time in the trace, the cost of the steps that ran in it, and the
// policy's sleep; the loop measures that at the start of the next.
class SimulatedLoop {
 public:
  SimulatedLoop(const LoopTrial& trial, reference::LoopDef def)
      : loop_(trial.tick_hz, std::move(def)), tick_length_(1000 / trial.tick_hz), step_cost_ms_(trial.step_cost_ms) {}

  PlayedFrame play(double frame_ms) {
    const Milliseconds work((frame_ms > 0 ? std::min(frame_ms, day_ms) : 0) + stepping_ms_);
    const Milliseconds real = work + std::max(loop_.def().policy->rest(work, tick_length_), Milliseconds(0));
    const reference::FramePlan plan = loop_.advance(real);
    const auto steps = static_cast<double>(plan.steps);
    stepping_ms_ = steps * step_cost_ms_;
    return {plan, real.count(), steps * plan.step_length.value_or(tick_length_).count()};
  }

  double stepping_ms() const { return stepping_ms_; }
  double drawn_ahead_ms() const { return loop_.alpha().value_or(0) * tick_length_.count(); }

 private:
  reference::Loop loop_;
  Milliseconds tick_length_;
  double step_cost_ms_;
  double stepping_ms_ = 0;
};

PolicyOutcome try_policy(const LoopTrial& trial, const std::shared_ptr<const reference::LoopPolicy>& policy) {
  SimulatedLoop loop(trial, {.policy = policy, .max_frame_ms = trial.max_frame_ms});
  Jumper jumper(trial.tick_hz);
  PolicyOutcome outcome{.policy = std::string(policy->name())};
  double squared_judder = 0;
  const std::size_t frames_per_sample = trial.frames_ms.size() / most_drift_samples + 1;
  for (std::size_t played = 0; const double frame_ms : trial.frames_ms) {
    const double ahead_before_ms = loop.drawn_ahead_ms();
    const PlayedFrame frame = loop.play(frame_ms);
    jumper.run(frame.plan);
    outcome.steps += frame.plan.steps;
    outcome.most_steps = std::max(outcome.most_steps, frame.plan.steps);
    outcome.real_ms += frame.real_ms;
    outcome.drift_ms += frame.game_ms - frame.real_ms;
    if (++played % frames_per_sample == 0) outcome.drifts_ms.push_back(outcome.drift_ms);
    outcome.dropped_ms += frame.plan.dropped.count();
    const double judder_ms = frame.game_ms + loop.drawn_ahead_ms() - ahead_before_ms - frame.real_ms;
    squared_judder += judder_ms * judder_ms;
  }
  outcome.judder_ms = std::sqrt(squared_judder / std::max(1.0, static_cast<double>(trial.frames_ms.size())));
  outcome.jump = jumper.heights();
  return outcome;
}

Spiral try_spiral(const LoopTrial& trial, double max_frame_ms) {
  SimulatedLoop loop(trial, {.max_frame_ms = max_frame_ms});
  Spiral spiral;
  double real_ms = 0;
  double game_ms = 0;
  for (const double frame_ms : trial.frames_ms) {
    spiral.froze = loop.stepping_ms() > frozen_after_ms;
    const PlayedFrame frame = loop.play(frame_ms);
    spiral.frames_ms.push_back(frame.real_ms);
    spiral.most_steps = std::max(spiral.most_steps, frame.plan.steps);
    spiral.longest_frame_ms = std::max(spiral.longest_frame_ms, frame.real_ms);
    real_ms += frame.real_ms;
    game_ms += frame.game_ms;
    if (spiral.froze) break;
  }
  spiral.game_speed = real_ms > 0 ? game_ms / real_ms : 1;
  return spiral;
}

}  // namespace

LoopComparison compare_loops(const LoopTrial& trial) {
  LoopComparison comparison{.trial = trial};
  for (const auto& policy : reference::loop_policies()) comparison.policies.push_back(try_policy(trial, policy));
  if (trial.step_cost_ms > 0) comparison.spirals = {try_spiral(trial, trial.max_frame_ms), try_spiral(trial, day_ms)};
  return comparison;
}

}  // namespace tickcheck
