// The engines are worth something only if they differ as they claim to, and are right without a judge's word for it.
#include <gtest/gtest.h>

#include "correct_engines/correct_engines.hpp"
#include "helpers/sketch.hpp"
#include "model/features.hpp"

namespace tickcheck::sketch {
namespace {

Trace play(const std::string& engine, const Scenario& scenario) { return correct::make_engine(engine)->run(scenario); }

const Scenario slanted_shot{.bodies = {wall(1, {14, -500, 8, 1000}), mover(2, {0, 0, 8, 8}, {600, 300})}, .ticks = 1};

void expect_at(const Trace& trace, BodyId id, Vec2 position) {
  EXPECT_NEAR(last(trace, id).position.x, position.x, 1e-5);
  EXPECT_NEAR(last(trace, id).position.y, position.y, 1e-5);
}

TEST(CorrectEngines, BetweenThemNameEveryFeature) {
  Features named{Feature::Characters};  // theirs have one step_height for all bodies, in the greeting
  for (const std::string& name : correct::engine_names()) {
    for (const Feature feature : list_features(correct::make_engine(name)->greeting().features)) named.set(feature);
  }
  EXPECT_EQ(named, all_features());
}

TEST(CorrectEngines, AnswerAWallInTheirOwnWays) {
  expect_at(play("x-then-y", slanted_shot), 2, {6, 5});
  expect_at(play("stop-dead", slanted_shot), 2, {6, 3});
  expect_at(play("bounce", slanted_shot), 2, {2, 5});
  expect_at(play("velocity-after-position", slanted_shot), 2, {6, 5});
  expect_at(play("float-with-skin", slanted_shot), 2, {5.95, 5});
}

TEST(CorrectEngines, IntegrateInTheirOwnWays) {
  const Scenario drop{.gravity = {0, 900}, .bodies = {mover(1, {0, 0, 8, 8})}, .ticks = 2};
  expect_at(play("x-then-y", drop), 1, {0, 0.75});
  expect_at(play("stop-dead", drop), 1, {0, 0.5});
  expect_at(play("velocity-after-position", drop), 1, {0, 0.25});
  expect_at(play("whole-pixels", drop), 1, {0, 1});
}

TEST(CorrectEngines, ACharacterStepsUpSnapsDownAndIsNudged) {
  const auto on_floor = [](Body other, Vec2 velocity) {
    return play("character",
                {.bodies = {wall(1, {-100, 8, 110, 8}), other, mover(3, {0, 0, 8, 8}, velocity)}, .ticks = 1});
  };
  expect_at(on_floor(wall(2, {10, 4, 50, 12}), {720, 0}), 3, {12, -4});
  expect_at(on_floor(wall(2, {10, 3, 50, 12}), {720, 0}), 3, {2, 0});
  expect_at(on_floor(wall(2, {10, 11, 50, 8}), {720, 0}), 3, {12, 3});
  constexpr double jump = -600 - 1400.0 / 60;  // 10 px in the first tick
  expect_at(on_floor(wall(2, {5, -10, 50, 8}), {0, jump}), 3, {-3, -10});
  expect_at(on_floor(wall(2, {3, -10, 50, 8}), {0, jump}), 3, {0, -2});
  EXPECT_EQ(last(play("character", {.bodies = {mover(1, {0, 0, 8, 8})}, .ticks = 60}), 1).velocity->y, 600);
}

TEST(CorrectEngines, ASafeMarginIsRegainedAndDampingBrakes) {
  Scenario shot = slanted_shot;
  expect_at(play("move-and-slide", shot), 2, {6, 5});
  shot.ticks = 10;
  expect_at(play("move-and-slide", shot), 2, {5.92, 50});
  expect_at(play("damped", {.bodies = {mover(1, {0, 0, 8, 8}, {620, 0})}, .ticks = 1}), 1, {10, 0});
}

TEST(CorrectEngines, MoversTakeTurnsInTheirOwnOrders) {
  const Scenario duel{.bodies = {mover(2, {18, 0, 8, 8}, {-480, 0}), mover(1, {0, 0, 8, 8}, {480, 0})}, .ticks = 1};
  expect_at(play("in-list-order", duel), 1, {2, 0});
  expect_at(play("left-to-right", duel), 1, {8, 0});
}

TEST(CorrectEngines, SinglePrecisionIsSingle) {
  const Scenario drift{.bodies = {mover(1, {0.1, 0.1, 8, 8})}, .ticks = 1};
  EXPECT_EQ(last(play("float-with-skin", drift), 1).position.x, double{0.1F});
}

TEST(CorrectEngines, ClocksTakeAHitchInTheirOwnWays) {
  const auto steps = [](const std::string& engine) {
    std::vector<int> counts;
    const Scenario hitch{.tick_hz = 35, .max_frame_ms = 100, .frames_ms = Frames{40, 40, 300, 0}};
    for (const Frame& frame : play(engine, hitch).frames) counts.push_back(frame.steps);
    return counts;
  };
  EXPECT_EQ(steps("x-then-y"), (std::vector{1, 1, 4, 0}));
  EXPECT_EQ(steps("velocity-after-position"), (std::vector{1, 1, 3, 0}));
  EXPECT_EQ(steps("catch-up"), (std::vector{1, 1, 4, 4}));
  EXPECT_EQ(steps("smoothed"), (std::vector{1, 1, 2, 1}));
  EXPECT_EQ(steps("variable-step"), (std::vector{1, 1, 1, 1}));
}

TEST(CorrectEngines, ThePusherShovesARowAndCrushesItAgainstAWall) {
  const Trace trace = play("pusher", {.bodies = {platform(1, {0, 0, 10, 10}, {600, 0}), mover(2, {12, 0, 10, 10}),
                                                 mover(3, {24, 0, 10, 10}), wall(4, {36, -10, 1, 30})},
                                      .ticks = 1});
  expect_at(trace, 1, {10, 0});
  expect_at(trace, 2, {16, 0});
  expect_at(trace, 3, {26, 0});
  EXPECT_EQ(count(trace, EventType::Crushed), 1);
}

}  // namespace
}  // namespace tickcheck::sketch
