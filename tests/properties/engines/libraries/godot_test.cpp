// Godot's adapter has fewer features than the others, and two kinds of body.
#include <gtest/gtest.h>

#include "engines/builtin.hpp"
#include "helpers/sketch.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck::sketch {
namespace {

class FullGodot : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (!builtin_catalog().find("godot")->make) GTEST_SKIP() << "`./run engines` sets it up";
    godot = builtin_catalog().make("godot", {{"bodies", GetParam()}});
  }

  std::unique_ptr<Engine> godot;
};

INSTANTIATE_TEST_SUITE_P(FullBodies, FullGodot, testing::Values("move-and-slide", "rigid"));

TEST_P(FullGodot, FallsInPixelsAndSlidesWithoutFriction) {
  const Trace trace = godot->run(
      {.gravity = {0, 3600}, .bodies = {wall(1, {0, 60, 500, 40}), mover(2, {10, 20, 8, 30}, {120, 0})}, .ticks = 60});
  EXPECT_NEAR(trace.ticks.at(1).bodies.at(0).position.y, 23, 1e-3);
  EXPECT_NEAR(last(trace, 2).position.x, 130, 0.5);
  EXPECT_NEAR(last(trace, 2).position.y, 30, godot->greeting().tolerance);
}

TEST_P(FullGodot, InputsActInTheirOwnTickAndWallsComeAndGo) {
  const Trace trace = godot->run(
      {.bodies = {wall(1, {110, -20, 10, 50}), mover(2, {0, 0, 8, 8})},
       .inputs = {kill(1, 1), teleport(1, 2, {100, 0}), impulse(1, 2, {60, 0}), spawn(5, wall(3, {128, -20, 30, 50}))},
       .ticks = 25});
  EXPECT_NEAR(trace.ticks.at(0).bodies.at(0).position.x, 101, 1e-3);
  EXPECT_NEAR(last(trace, 2).position.x, 120, godot->greeting().tolerance);
}

TEST_P(FullGodot, HasNoLateInputAndTunnels) {
  EXPECT_TRUE(check(*find_property("input-latency"), *godot, {.cases = 200}).verdict == Verdict::Pass);
  EXPECT_TRUE(check(*find_property("no-tunneling"), *godot, {.cases = 200}).verdict == Verdict::Fail);
}

}  // namespace
}  // namespace tickcheck::sketch
