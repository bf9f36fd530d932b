#include "tickcheck/reference/loop_policy.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace tickcheck::reference {
namespace {

// Clamped first, then scaled: slow motion must not raise the cap.
Milliseconds game_time(const FrameTime& time) { return std::min(time.elapsed, time.cap) * time.scale; }

Milliseconds time_beyond(Milliseconds used, const FrameTime& time) {
  return std::max(time.elapsed * time.scale - used, Milliseconds(0));
}

std::int64_t most_steps(const FrameTime& time, const Accumulator& accumulator) {
  const double ticks = time.cap.count() * time.scale * accumulator.tick_hz() / 1000;
  return static_cast<std::int64_t>(std::min(ticks, 0x1p60)) + 1;
}

// Never looks at the clock: a frame is a tick, so the game's speed is the frame rate's.
class StepPerFrame : public LoopPolicy {
 public:
  FramePlan plan(const FrameTime& time, Accumulator& accumulator) const final {
    const Milliseconds counted = accumulator.tick_length() * time.scale;
    accumulator.add(counted);
    return {.steps = accumulator.take(std::llround(std::ceil(time.scale))), .dropped = time_beyond(counted, time)};
  }
};

class FixedSleep final : public StepPerFrame {
 public:
  std::string_view name() const override { return "fixed-sleep"; }
  Milliseconds rest(Milliseconds /*work*/, Milliseconds tick_length) const override { return tick_length; }
};

class SleepRemainder final : public StepPerFrame {
 public:
  std::string_view name() const override { return "sleep-remainder"; }
  Milliseconds rest(Milliseconds work, Milliseconds tick_length) const override { return tick_length - work; }
};

// The display does the waiting.
class Vsync final : public StepPerFrame {
 public:
  std::string_view name() const override { return "vsync"; }
};

class Threshold final : public LoopPolicy {
 public:
  std::string_view name() const override { return "threshold"; }

  FramePlan plan(const FrameTime& time, Accumulator& accumulator) const override {
    accumulator.add(game_time(time));
    FramePlan plan{.steps = accumulator.take(1), .dropped = time_beyond(game_time(time), time)};
    if (plan.steps > 0) plan.dropped += accumulator.clear();
    return plan;
  }
};

FramePlan one_step_of(Milliseconds length, const FrameTime& time) {
  return {.steps = 1, .step_length = length, .dropped = time_beyond(length, time)};
}

class VariableStep final : public LoopPolicy {
 public:
  std::string_view name() const override { return "variable-step"; }

  FramePlan plan(const FrameTime& time, Accumulator& /*accumulator*/) const override {
    return one_step_of(game_time(time), time);
  }
};

class ClampedVariableStep final : public LoopPolicy {
 public:
  std::string_view name() const override { return "clamped-variable-step"; }

  FramePlan plan(const FrameTime& time, Accumulator& /*accumulator*/) const override {
    return one_step_of(std::min(game_time(time), Milliseconds(1000.0 / 30)), time);
  }
};

// The cap bounds the steps of one frame and drops nothing: what is left is owed to the next frames.
class Lockstep final : public LoopPolicy {
 public:
  std::string_view name() const override { return "lockstep"; }
  bool draws_between_ticks() const override { return true; }

  FramePlan plan(const FrameTime& time, Accumulator& accumulator) const override {
    accumulator.add(time.elapsed * time.scale);
    return {.steps = accumulator.take(most_steps(time, accumulator))};
  }
};

class CappedAccumulator final : public LoopPolicy {
 public:
  std::string_view name() const override { return "accumulator"; }
  bool draws_between_ticks() const override { return true; }

  FramePlan plan(const FrameTime& time, Accumulator& accumulator) const override {
    accumulator.add(game_time(time));
    // The bound matters only where rounding up to a nanosecond would tip a capped frame over it.
    return {.steps = accumulator.take(most_steps(time, accumulator)), .dropped = time_beyond(game_time(time), time)};
  }
};

}  // namespace

std::vector<std::shared_ptr<const LoopPolicy>> loop_policies() {
  return {std::make_shared<FixedSleep>(), std::make_shared<SleepRemainder>(),   std::make_shared<Threshold>(),
          std::make_shared<Vsync>(),      std::make_shared<VariableStep>(),     std::make_shared<ClampedVariableStep>(),
          std::make_shared<Lockstep>(),   std::make_shared<CappedAccumulator>()};
}

std::shared_ptr<const LoopPolicy> loop_policy(std::string_view name) {
  const auto policies = loop_policies();
  const auto found = std::ranges::find(policies, name, &LoopPolicy::name);
  if (found != policies.end()) return *found;
  std::string message = "no loop policy is named `" + std::string(name) + "`; there are:";
  for (const auto& policy : policies) message.append(" ").append(policy->name());
  throw std::invalid_argument(message);
}

}  // namespace tickcheck::reference
