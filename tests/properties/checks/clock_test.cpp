// The properties that count steps. At 50 Hz a step is 20 ms, and the cap of 250 ms is 12.5 steps.
#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

std::string counted(std::string_view property, const Frames& frames_ms, const std::vector<int>& steps,
                    ClockKind clock = ClockKind::Exact, const std::vector<TimeScale>& scales = {}) {
  Trace trace = in_frames({}, steps);
  for (const int count : steps) trace.ticks.resize(trace.ticks.size() + count);
  Greeting engine = able;
  engine.clock = clock;
  return outcome(property, {{{.tick_hz = 50, .frames_ms = frames_ms, .time_scales = scales}, trace}}, engine);
}

TEST(BoundedSteps, AllowsOneStepOverTheCapAndNoMore) {
  EXPECT_EQ(counted("bounded-steps", {3'600'000}, {13}), "held");
  EXPECT_EQ(counted("bounded-steps", {3'600'000}, {14}), "too-many-steps");
  EXPECT_EQ(counted("bounded-steps", {1000, 20}, {13, 37}), "too-many-steps");
}

TEST(BoundedSteps, NeedsALongFrameAtScaleOneAndALoopThatSteps) {
  EXPECT_EQ(counted("bounded-steps", {200}, {10}), "idle");
  EXPECT_EQ(counted("bounded-steps", {1000}, {0}), "idle");
  EXPECT_EQ(counted("bounded-steps", {1000}, {25}, ClockKind::Exact, {{1, 2}}), "idle");
}

TEST(BoundedSteps, HoldsInSlowMotionToo) {
  EXPECT_EQ(counted("bounded-steps", {1000}, {25}, ClockKind::CatchUp, {{1, 0.5}}), "too-many-steps");
}

TEST(BoundedSteps, LetsASmoothedClockCarryStretchedTimeOver) {
  const std::vector<TimeScale> scales{{1, 3}, {2, 1}};
  EXPECT_EQ(counted("bounded-steps", {1000, 1000}, {37, 25}, ClockKind::Smoothed, scales), "idle");
  EXPECT_EQ(counted("bounded-steps", {1000, 1000}, {37, 25}, ClockKind::Exact, scales), "too-many-steps");
}

TEST(TimeAccounting, AllowsOneWholeStepEitherWay) {
  EXPECT_EQ(counted("time-accounting", {40, 40}, {1, 2}), "held");
  EXPECT_EQ(counted("time-accounting", {40, 40}, {3, 2}), "held");
  EXPECT_EQ(counted("time-accounting", {30, 30, 30}, {1, 1, 1}), "falls-behind");
  EXPECT_EQ(counted("time-accounting", {10, 10, 10, 10}, {1, 1, 1, 1}), "runs-ahead");
}

TEST(TimeAccounting, ClampsAndThenScales) {
  EXPECT_EQ(counted("time-accounting", {40, -100, 40}, {2, 0, 2}), "held");
  EXPECT_EQ(counted("time-accounting", {40, -100, 40}, {2, 0, 0}), "falls-behind");
  EXPECT_EQ(counted("time-accounting", {1000}, {6}, ClockKind::Exact, {{1, 0.5}}), "held");
  EXPECT_EQ(counted("time-accounting", {1000}, {12}, ClockKind::Exact, {{1, 0.5}}), "runs-ahead");
  EXPECT_EQ(counted("time-accounting", {40, 40, 40}, {2, 0, 4}, ClockKind::Exact, {{2, 0}, {3, 1}}), "runs-ahead");
}

TEST(TimeAccounting, StartsAnewAfterAFrameNearTheCapButStillCountsThatFrame) {
  EXPECT_EQ(counted("time-accounting", {39, 1000, 39, 1000}, {1, 12, 1, 12}), "held");
  EXPECT_EQ(counted("time-accounting", {39, 1000}, {1, 1}), "falls-behind");
}

TEST(TimeAccounting, ACatchUpClockPaysBackAtItsOwnPaceButDoesPay) {
  const Frames frames{200, 20, 20, 20, 20, 20, 20, 20, 20};
  EXPECT_EQ(counted("time-accounting", frames, {2, 2, 2, 2, 2, 2, 2, 2, 2}, ClockKind::CatchUp), "held");
  EXPECT_EQ(counted("time-accounting", frames, {2, 1, 1, 1, 1, 1, 1, 1, 1}, ClockKind::CatchUp), "falls-behind");
  EXPECT_EQ(counted("time-accounting", {1000, 20, 20}, {13, 13, 13}, ClockKind::CatchUp), "held");
  EXPECT_EQ(counted("time-accounting", {100, 20}, {5, 3}, ClockKind::CatchUp), "runs-ahead");
}

TEST(TimeAccounting, ASmoothedClockIsJudgedOnSteadyFramesOnly) {
  EXPECT_EQ(counted("time-accounting", {20, 200, 20}, {1, 2, 3}, ClockKind::Smoothed), "idle");
  EXPECT_EQ(counted("time-accounting", {40, 40, 40}, {1, 1, 1}, ClockKind::Smoothed), "falls-behind");
}

}  // namespace
}  // namespace tickcheck::sketch
