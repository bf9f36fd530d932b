#include "app/loops/comparison.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "app/loops/print.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

std::vector<double> steady(int frames, double frame_ms) { return std::vector(frames, frame_ms); }

PolicyOutcome outcome_of(const std::string& policy, const LoopTrial& trial) {
  const std::vector<PolicyOutcome> policies = compare_loops(trial).policies;
  return *std::ranges::find(policies, policy, &PolicyOutcome::policy);
}

TEST(Loops, AFastDisplaySpeedsUpVsyncAndLeavesTheAccumulatorAlone) {
  const LoopTrial second{steady(144, 1000.0 / 144)};
  EXPECT_NEAR(outcome_of("vsync", second).drift_ms, 1400, 1e-6);
  EXPECT_NEAR(outcome_of("threshold", second).drift_ms, -200, 1e-6);
  EXPECT_NEAR(outcome_of("threshold", second).dropped_ms, 200, 1e-3);
  EXPECT_NEAR(outcome_of("accumulator", second).drift_ms, 0, 1e-6);
  EXPECT_NEAR(outcome_of("accumulator", second).judder_ms, 0, 1e-5);
}

TEST(Loops, AFixedSleepLosesTheTimeOfTheWork) {
  const LoopTrial trial{steady(100, 5)};
  EXPECT_NEAR(outcome_of("fixed-sleep", trial).drift_ms, -500, 1e-6);
  EXPECT_NEAR(outcome_of("fixed-sleep", trial).judder_ms, 5, 1e-6);
  EXPECT_NEAR(outcome_of("sleep-remainder", trial).drift_ms, 0, 1e-6);
}

TEST(Loops, AHitchIsDroppedByTheCapAndPaidBackByLockstep) {
  LoopTrial trial{steady(50, 20)};
  trial.frames_ms[10] = 1020;
  EXPECT_NEAR(outcome_of("accumulator", trial).dropped_ms, 770, 1e-6);
  EXPECT_EQ(outcome_of("accumulator", trial).most_steps, 15);
  EXPECT_EQ(outcome_of("lockstep", trial).steps, 120);
  EXPECT_EQ(outcome_of("lockstep", trial).dropped_ms, 0);
}

// Steps of dt peak at v^2 / 2g - v dt / 2.
TEST(Loops, OnlyAVariableStepChangesTheJump) {
  LoopTrial trial{steady(40, 1000.0 / 30)};
  trial.frames_ms.resize(200, 1000.0 / 120);
  const JumpHeights fixed = outcome_of("accumulator", trial).jump.value();
  const JumpHeights variable = outcome_of("variable-step", trial).jump.value();
  EXPECT_NEAR(fixed.lowest, 95, 0.01);
  EXPECT_EQ(fixed.lowest, fixed.highest);
  EXPECT_NEAR(variable.lowest, 90, 0.01);
  EXPECT_NEAR(variable.highest, 97.5, 0.01);
  EXPECT_FALSE(outcome_of("accumulator", {steady(3, 16)}).jump);
}

TEST(Loops, StepsDearerThanATickFreezeOnlyTheLoopWithoutACap) {
  const Spirals spirals = compare_loops({.frames_ms = steady(1000, 5), .step_cost_ms = 20}).spirals.value();
  EXPECT_FALSE(spirals.capped.froze);
  EXPECT_DOUBLE_EQ(spirals.capped.longest_frame_ms, 15 * 20 + 5);
  EXPECT_NEAR(spirals.capped.game_speed, 250.0 / 305, 0.01);
  EXPECT_TRUE(spirals.uncapped.froze);
  EXPECT_LT(spirals.uncapped.frames_ms.size(), 60);
}

TEST(Loops, CheapStepsMakeNoSpiral) {
  const Spirals spirals = compare_loops({.frames_ms = steady(1000, 5), .step_cost_ms = 8}).spirals.value();
  EXPECT_EQ(spirals.uncapped.frames_ms, spirals.capped.frames_ms);
  EXPECT_NEAR(spirals.uncapped.game_speed, 1, 0.01);
}

TEST(Loops, OddTracesGiveFiniteFigures) {
  for (const auto& frames_ms : {std::vector<double>{}, {0, -5, 1e308, 3.6e6, 1e-300}}) {
    for (const PolicyOutcome& outcome :
         compare_loops({.frames_ms = frames_ms, .max_frame_ms = 8.64e7, .step_cost_ms = 1000}).policies) {
      EXPECT_TRUE(std::isfinite(outcome.drift_ms + outcome.dropped_ms + outcome.judder_ms)) << outcome.policy;
    }
  }
}

TEST(Loops, PrintsEveryPolicyAndTheSpiral) {
  const LoopComparison comparison = compare_loops({.frames_ms = steady(100, 5), .step_cost_ms = 20});
  for (const PolicyOutcome& outcome : comparison.policies) {
    EXPECT_THAT(loops_text(comparison), HasSubstr("\n" + outcome.policy + " "));
    EXPECT_THAT(loops_json(comparison), HasSubstr(R"({"name": ")" + outcome.policy + '"'));
  }
  EXPECT_THAT(loops_text(comparison), HasSubstr("freezes in frame"));
  EXPECT_THAT(loops_json(comparison), HasSubstr(R"("uncapped": {"froze": true)"));
}

}  // namespace
}  // namespace tickcheck
