// Each recipe works in the easy case, and goes wrong in the way that it is known to.
#include <gtest/gtest.h>

#include "engines/samples/textbook/textbook.hpp"
#include "engines/samples/textbook/world.hpp"
#include "helpers/sketch.hpp"

namespace tickcheck::sketch {
namespace {

Trace play(const Scenario& scenario, const std::string& collision = "substep") {
  return textbook_entry().make({{"collision", collision}})->run(scenario);
}

// Of 2 px shots at a 10 px wall, from starts spread evenly over one step.
double percent_crossing(const std::string& collision, double speed) {
  constexpr int shots = 1000;
  int crossed = 0;
  for (int shot = 0; shot < shots; ++shot) {
    const double start = -(shot + 0.5) / shots * speed / 60;
    const Scenario scenario{.bodies = {wall(1, {100, -50, 10, 100}), mover(2, {start, 0, 2, 2}, {speed, 0})},
                            .ticks = 60};
    if (last(play(scenario, collision), 2).position.x > 100) ++crossed;
  }
  return 100.0 * crossed / shots;
}

TEST(Textbook, EveryRecipeStopsASlowShot) {
  for (const char* collision : {"discrete", "swept", "substep", "speed-cap"}) {
    EXPECT_EQ(percent_crossing(collision, 200), 0) << collision;
  }
}

TEST(Textbook, PushOutGoesThroughTheFarSide) {
  EXPECT_NEAR(percent_crossing("discrete", 2000), 82, 0.5);
  EXPECT_NEAR(percent_crossing("substep", 2000), 28, 0.5);
  EXPECT_NEAR(percent_crossing("speed-cap", 600), 40, 0.5);
  EXPECT_EQ(percent_crossing("swept", 2000), 0);
}

TEST(Textbook, TheSweepHitsAWallFarOffItsStillAxis) {
  const Scenario scenario{.bodies = {wall(1, {10, 500, 10, 100}), mover(2, {0, 0, 4, 4}, {1920, 0})}, .ticks = 1};
  EXPECT_DOUBLE_EQ(last(play(scenario, "swept"), 2).position.x, 6);
}

TEST(Textbook, TheSweepIgnoresAStartInsideTheWall) {
  const Scenario scenario{.bodies = {wall(1, {7, -20, 4, 50}), mover(2, {0, 0, 10, 10}, {1200, 0})}, .ticks = 1};
  EXPECT_DOUBLE_EQ(last(play(scenario, "swept"), 2).position.x, 20);
}

TEST(Textbook, TiesGoByIndex) {
  const Scenario scenario{.bodies = {mover(1, {0, 0, 10, 10}), mover(2, {0, 0, 10, 10})}, .ticks = 1};
  EXPECT_EQ(last(play(scenario), 1).position.y, -5);
  EXPECT_EQ(last(play(reversed(scenario)), 1).position.y, 5);
}

TEST(Textbook, TheFloatAccumulatorLosesAStepInAMinute) {
  EXPECT_EQ(play({.frames_ms = Frames(3000, 20)}).ticks.size(), 3599U);
}

TEST(Textbook, TheInputsOfAFrameAllActAtItsStart) {
  const Scenario scenario{.bodies = {mover(1, {0, 0, 4, 4})}, .inputs = {impulse(3, 1, {60, 0})}};
  EXPECT_NEAR(last(play(with_frames(scenario, {17, 17, 17})), 1).position.x, 1, 1e-9);
  EXPECT_NEAR(last(play(with_frames(scenario, {51})), 1).position.x, 3, 1e-9);
}

TEST(Textbook, ABodyAtZeroHpLastsUntilTheFrameEnds) {
  const Trace trace =
      play({.bodies = {harmful(wall(1, {10, 0, 10, 10}), 1), mortal(mover(2, {0, 0, 10, 10}, {60, 0}), 1)},
            .frames_ms = Frames{51}});
  ASSERT_NE(find_state(trace.ticks.at(1), 2), nullptr);
  EXPECT_EQ(find_state(trace.ticks.at(1), 2)->hp, 0);
  EXPECT_EQ(find_state(trace.ticks.at(2), 2), nullptr);
  EXPECT_EQ(count(trace, EventType::Died), 1);
}

TEST(Textbook, DrawsBetweenTheLastTwoSteps) {
  const Trace trace = play({.bodies = {mover(1, {0, 0, 4, 4}, {600, 0})}, .frames_ms = Frames{25}});
  EXPECT_NEAR(trace.frames.at(0).render.at(0).position.x, 5, 1e-4);
}

TEST(Textbook, LooksOnlyAtTheWallsNearAMover) {
  for (const int side : {100, 316}) {
    std::vector<Body> bodies{mover(1, {100, 100, 12, 12}, {})};
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      bodies.push_back(wall(i + 2, {i % side * 16.0, row * 16.0, 16, 16}));
    }
    textbook::World world(bodies);
    EXPECT_EQ(world.movers().size(), 1U);
    EXPECT_EQ(world.walls_near(tickcheck::Rect::of(bodies[0].box)).size(), 4U);
    world.remove(*world.walls_near(tickcheck::Rect::of(bodies[0].box)).front());
    EXPECT_EQ(world.walls_near(tickcheck::Rect::of(bodies[0].box)).size(), 3U);
  }
}

TEST(Textbook, RunsAMinuteOnALargeMap) {
  Scenario scenario{.gravity = {0, 900}, .bodies = {mover(1, {100, -20, 12, 12}, {})}, .ticks = 3600};
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 100; ++column) {
      scenario.bodies.push_back(wall(2 + 100 * row + column, {column * 16.0, row * 16.0, 16, 16}));
    }
  }
  EXPECT_NEAR(last(play(scenario), 1).position.y, -12, 0.1);
}

}  // namespace
}  // namespace tickcheck::sketch
