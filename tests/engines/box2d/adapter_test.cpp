// Whatever a check finds in Box2D must be Box2D's doing, so the adapter is held to known answers.
#include <gtest/gtest.h>

#include "engines/box2d/box2d.hpp"
#include "engines/sketch.hpp"

namespace tickcheck::sketch {
namespace {

class Box2d : public testing::Test {
 protected:
  void SetUp() override {
    if (!box2d_entry().make) GTEST_SKIP() << "libbox2d-dev is not installed";
  }
  static std::unique_ptr<Engine> engine(const std::string& continuous = "off") {
    return box2d_entry().make({{"continuous", continuous}});
  }
  static Trace play(const Scenario& scenario) { return engine()->run(scenario); }
};

TEST_F(Box2d, SpeaksInPixelsFromTheTopLeftCorner) {
  const BodyState body =
      last(play({.gravity = {0, 3600}, .bodies = {mover(1, {10, 20, 8, 30}, {120, 0})}, .ticks = 2}), 1);
  EXPECT_NEAR(body.position.x, 14, 1e-3);
  EXPECT_NEAR(body.position.y, 23, 1e-3);
  EXPECT_NEAR(body.velocity->y, 120, 1e-3);
}

TEST_F(Box2d, ReachesTheSpeedThatItNamesAndNoMore) {
  const double limit = *engine()->greeting().limits.max_speed;
  for (const double speed : {limit, 2 * limit}) {
    EXPECT_NEAR(last(play({.bodies = {mover(1, {0, 0, 4, 4}, {speed, 0})}, .ticks = 1}), 1).position.x, limit / 60,
                1e-3);
  }
}

TEST_F(Box2d, SlidesWithoutFrictionWithinItsTolerance) {
  const Scenario scenario{
      .gravity = {0, 980}, .bodies = {wall(1, {0, 100, 500, 10}), mover(2, {0, 80, 10, 10}, {60, 0})}, .ticks = 120};
  const Vec2 end = last(play(scenario), 2).position;
  EXPECT_NEAR(end.x, 120, 0.01);
  EXPECT_NEAR(end.y, 90, engine()->greeting().tolerance);
}

TEST_F(Box2d, FastBodiesSwapSidesUnlessContinuous) {
  const Scenario scenario{.bodies = {mover(1, {0, 0, 4, 4}, {3000, 0}), mover(2, {60, 0, 4, 4}, {-3000, 0})},
                          .ticks = 2};
  EXPECT_GT(last(engine("off")->run(scenario), 1).position.x, 90);
  EXPECT_LT(last(engine("on")->run(scenario), 1).position.x, 31);
}

TEST_F(Box2d, MassIsTheBodysWhateverItsSize) {
  const Body heavy = with(mover(1, {0, 0, 8, 8}, {120, 0}), &Body::mass, 3);
  EXPECT_NEAR(last(play({.bodies = {heavy, mover(2, {12, 0, 40, 8})}, .ticks = 10}), 2).velocity->x, 90, 0.01);
}

TEST_F(Box2d, UsesAllThirtyTwoLayers) {
  const Body fence = with(wall(1, {20, -20, 10, 50}), &Body::layer, 1U << 31);
  const Body runner = mover(2, {0, 0, 8, 8}, {300, 0});
  EXPECT_LT(last(play({.bodies = {fence, runner}, .ticks = 10}), 2).position.x, 13);
  EXPECT_GT(last(play({.bodies = {fence, with(runner, &Body::mask, 1)}, .ticks = 10}), 2).position.x, 49);
}

TEST_F(Box2d, ReportsASensorInTheTickOfTheOverlapAndNoExitOnDeath) {
  const Trace trace = play(
      {.bodies = {sensor(1, {12, 0, 50, 8}), mover(2, {0, 0, 8, 8}, {600, 0})}, .inputs = {kill(2, 2)}, .ticks = 3});
  EXPECT_EQ(trace.ticks.at(0).events, (std::vector<Event>{{EventType::Enter, 2, 1}}));
  EXPECT_EQ(trace.ticks.at(1).events, (std::vector<Event>{{EventType::Died, 2}}));
  EXPECT_EQ(trace.ticks.at(2), Tick{});
}

TEST_F(Box2d, InputsActInListOrderAndPassOverTheDead) {
  const Trace trace = play({.bodies = {mover(1, {0, 0, 8, 8})},
                            .inputs = {kill(1, 1), spawn(1, mover(2, {0, 0, 8, 8})), teleport(1, 2, {100, 0}),
                                       impulse(1, 2, {60, 0}), impulse(1, 1, {600, 0})},
                            .ticks = 1});
  EXPECT_EQ(trace.ticks.at(0).bodies.size(), 1U);
  EXPECT_NEAR(last(trace, 2).position.x, 101, 1e-3);
}

}  // namespace
}  // namespace tickcheck::sketch
