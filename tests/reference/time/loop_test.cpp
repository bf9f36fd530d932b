#include "tickcheck/reference/loop.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <stdexcept>
#include <vector>

namespace tickcheck::reference {
namespace {

using namespace std::chrono_literals;
using testing::Each;
using testing::ElementsAre;

Loop loop_named(std::string_view policy, double tick_hz = 60) { return Loop(tick_hz, {.policy = loop_policy(policy)}); }

std::vector<std::int64_t> steps_of(Loop& loop, const std::vector<double>& frames_ms) {
  std::vector<std::int64_t> steps;
  steps.reserve(frames_ms.size());
  for (const double frame_ms : frames_ms) steps.push_back(loop.advance(Milliseconds(frame_ms)).steps);
  return steps;
}

std::vector<std::int64_t> steps_of(Loop&& loop, const std::vector<double>& frames_ms) {
  return steps_of(loop, frames_ms);
}

// The length of the frame that follows `work`.
double paced_ms(Loop loop, std::chrono::nanoseconds work) {
  ManualClock clock;
  EXPECT_EQ(loop.wait(clock).count(), 0);
  clock.sleep(work);
  return loop.wait(clock).count();
}

TEST(Loop, CarriesLeftoverTimeFromFrameToFrame) {
  Loop loop(62.5);
  EXPECT_THAT(steps_of(loop, {40, 4, 8}), ElementsAre(2, 0, 1));
  EXPECT_EQ(loop.alpha(), 0.25);
}

TEST(Loop, OddFramesAreHarmless) {
  EXPECT_THAT(steps_of(Loop(60), {0, -20, NAN, -HUGE_VAL, 3.6e6, HUGE_VAL, 1e308, 17}),
              ElementsAre(0, 0, 0, 0, 15, 15, 15, 1));
}

TEST(Loop, NoPolicyRunsUnboundedOnOddFrames) {
  for (const auto& policy : loop_policies()) {
    Loop loop(60, {.policy = policy});
    for (const double frame_ms : {0.0, -20.0, std::nan(""), 3.6e6, HUGE_VAL, 1e308, 1e-300}) {
      const FramePlan plan = loop.advance(Milliseconds(frame_ms));
      EXPECT_THAT(plan.steps, testing::AllOf(testing::Ge(0), testing::Le(16))) << policy->name();
      EXPECT_THAT(plan.step_length.value_or(0ms).count(), testing::AllOf(testing::Ge(0), testing::Le(250)));
    }
  }
}

TEST(Loop, ReportsTheTimeThatTheCapDrops) { EXPECT_EQ(Loop(60).advance(1s).dropped, 750ms); }

TEST(Loop, RoundingUpNeverTipsACappedFrameOverTheBound) {
  Loop loop(60, {.max_frame_ms = 33.3333333});
  EXPECT_THAT(steps_of(loop, {16.666666, 100, 100, 100}), Each(testing::Le(2)));
}

TEST(Loop, ClampsBeforeItScales) {
  Loop loop(60);
  loop.set_time_scale(0.2);
  EXPECT_THAT(steps_of(loop, {5000}), ElementsAre(3));
  loop.set_time_scale(4);
  EXPECT_THAT(steps_of(loop, {5000}), ElementsAre(60));
}

TEST(Loop, ATenthOfTheSpeedStepsEveryTenthFrame) {
  for (const char* policy : {"accumulator", "lockstep", "threshold", "vsync"}) {
    Loop loop = loop_named(policy);
    loop.set_time_scale(0.1);
    for (int frame = 1; frame <= 1000; ++frame) {
      ASSERT_EQ(loop.advance(Milliseconds(1000.0 / 60)).steps, frame % 10 == 0 ? 1 : 0) << policy << " " << frame;
    }
  }
}

TEST(Loop, APauseKeepsTheLeftoverAndTheScale) {
  Loop loop(100);
  loop.set_time_scale(0.5);
  loop.advance(10ms);
  loop.set_paused(true);
  EXPECT_THAT(steps_of(loop, {100, 100}), Each(0));
  EXPECT_EQ(loop.alpha(), 0.5);
  loop.set_paused(false);
  EXPECT_THAT(steps_of(loop, {10, 10}), ElementsAre(1, 0));
}

TEST(Loop, EveryPolicyPausesAndSingleSteps) {
  for (const auto& policy : loop_policies()) {
    Loop loop(60, {.policy = policy});
    loop.single_step();
    EXPECT_THAT(steps_of(loop, {100, 100}), ElementsAre(1, 0)) << policy->name();
    loop.single_step();
    loop.single_step();
    EXPECT_THAT(steps_of(loop, {0, 100}), ElementsAre(2, 0)) << policy->name();
  }
}

TEST(Loop, RefusesBadSettings) {
  EXPECT_THROW(Loop(60, {.policy = nullptr}), std::invalid_argument);
  EXPECT_THROW(Loop(60, {.max_frame_ms = 0}), std::invalid_argument);
  EXPECT_THROW(Loop(60, {.max_frame_ms = NAN}), std::invalid_argument);
  EXPECT_THROW(Loop(60, {.refresh_hz = -1}), std::invalid_argument);
  EXPECT_THROW(Loop(60).set_time_scale(-1), std::invalid_argument);
  EXPECT_THROW(Loop(60).set_time_scale(NAN), std::invalid_argument);
  EXPECT_THAT([] { loop_policy("fixed"); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("fixed-sleep")));
}

TEST(LoopPolicy, ThreeRunOneStepWhateverTheFrameTook) {
  for (const char* policy : {"fixed-sleep", "sleep-remainder", "vsync"}) {
    EXPECT_THAT(steps_of(loop_named(policy), {0, 5, 100, 1e9}), Each(1)) << policy;
    EXPECT_THAT(steps_of(loop_named(policy, 59.94), std::vector<double>(10'000, 7)), Each(1)) << policy;
    EXPECT_FALSE(loop_named(policy).alpha());
  }
}

TEST(LoopPolicy, ThresholdDropsTheExcess) {
  EXPECT_THAT(steps_of(loop_named("threshold", 100), {9, 9, 9, 9, 100, 9}), ElementsAre(0, 1, 0, 1, 1, 0));
  EXPECT_DOUBLE_EQ(loop_named("threshold", 100).advance(35ms).dropped.count(), 25);
}

TEST(LoopPolicy, VariableStepsAreAsLongAsTheFrameOrTheClamp) {
  EXPECT_EQ(loop_named("variable-step").advance(100ms).step_length, 100ms);
  EXPECT_EQ(loop_named("clamped-variable-step").advance(10ms).step_length, 10ms);
  EXPECT_EQ(loop_named("clamped-variable-step").advance(100ms).step_length, Milliseconds(1000.0 / 30));
}

TEST(LoopPolicy, LockstepPaysALongFrameBackInBoundedParts) {
  EXPECT_THAT(steps_of(loop_named("lockstep"), {1000, 0, 0, 0, 0}), ElementsAre(16, 16, 16, 12, 0));
}

TEST(Pacing, EachPolicySleepsItsOwnWay) {
  EXPECT_DOUBLE_EQ(paced_ms(loop_named("fixed-sleep", 50), 5ms), 25);
  EXPECT_DOUBLE_EQ(paced_ms(loop_named("sleep-remainder", 50), 5ms), 20);
  EXPECT_DOUBLE_EQ(paced_ms(loop_named("sleep-remainder", 50), 30ms), 30);
  EXPECT_DOUBLE_EQ(paced_ms(loop_named("accumulator", 50), 5ms), 5);
}

TEST(Pacing, AMissedRefreshWaitsForTheNext) {
  EXPECT_DOUBLE_EQ(paced_ms(Loop(60, {.policy = loop_policy("vsync"), .refresh_hz = 100}), 11ms), 20);
}

TEST(Pacing, RefreshesDoNotDrift) {
  Loop loop(60, {.refresh_hz = 144});
  ManualClock clock;
  std::int64_t steps = 0;
  for (int frame = 0; frame <= 144 * 60; ++frame) steps += loop.advance(loop.wait(clock)).steps;
  EXPECT_EQ(steps, 3600);
  EXPECT_NEAR(Milliseconds(clock.now()).count(), 60'000, 2e-6);
}

TEST(Pacing, AClockThatJumpsBackCostsOneTickOfSleep) {
  EXPECT_DOUBLE_EQ(paced_ms(loop_named("sleep-remainder", 50), -1h), -3'600'000 + 20);
}

TEST(Pacing, SleepsOnTheRealClock) {
  Loop loop = loop_named("sleep-remainder", 200);
  SteadyClock clock;
  const auto start = std::chrono::steady_clock::now();
  loop.wait(clock);
  for (int frame = 0; frame < 4; ++frame) EXPECT_GE(loop.wait(clock).count(), 4.999);
  EXPECT_GE(std::chrono::steady_clock::now() - start, 19ms);
}

}  // namespace
}  // namespace tickcheck::reference
