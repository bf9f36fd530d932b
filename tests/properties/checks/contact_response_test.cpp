// At 60 Hz, 600 px/s is 10 px a tick, and a gravity of 3,600 px/s^2 adds 1 px a tick to a fall in each tick.
#include <gtest/gtest.h>

#include "properties/checks/air_run.hpp"

namespace tickcheck::sketch {
namespace {

const Body ground = wall(1, {-5000, 10, 10'000, 10});

std::string response(const Scenario& scenario, const Trace& trace, const Greeting& engine = able) {
  return outcome("contact-response", with_air_run(scenario, trace), engine);
}

Scenario walk(const Body& floor = ground) {
  return {.gravity = {0, 3600}, .bodies = {floor, mover(2, {0, 0, 10, 10}, {600, 0})}, .ticks = 3};
}

Scenario drop(double restitution) {
  const Body ball = mover(2, {0, -5, 10, 10}, {0, 600});
  return {.bodies = {with(ground, &Body::restitution, restitution), with(ball, &Body::restitution, restitution)},
          .ticks = 3};
}

TEST(ContactResponse, ABodyKeepsItsMotionAlongASmoothFace) {
  EXPECT_EQ(response(walk(), path(2, {{10, 0}, {20, 0}, {30, 0}})), "held");
  EXPECT_EQ(response(walk(), path(2, {{0, 0}, {0, 0}, {0, 0}})), "sticks");
  EXPECT_EQ(response(walk(), path(2, {{10, 0}, {19, 0}, {27, 0}})), "sticks");
  EXPECT_EQ(response(walk(), path(2, {{10, 0}, {21, 0}, {33, 0}})), "gains-speed");
}

TEST(ContactResponse, TheRestOfTheTickOfImpactMayBeLost) {
  EXPECT_EQ(response(walk(), path(2, {{0, 0}, {10, 0}, {20, 0}})), "held");
}

TEST(ContactResponse, ABodyThatJustReachesAFaceMayHitItInTheNextTick) {
  const auto slant = [](double height) {
    return Scenario{.bodies = {ground, mover(2, {0, -height, 10, 10}, {600, 600})}, .ticks = 3};
  };
  EXPECT_EQ(response(slant(10), path(2, {{10, 0}, {10, 0}, {20, 0}})), "held");
  EXPECT_EQ(response(slant(10), path(2, {{10, 0}, {10, 0}, {10, 0}})), "sticks");
  EXPECT_EQ(response(slant(5), path(2, {{5, 0}, {5, 0}, {15, 0}})), "sticks") << "it hit in the first tick";
  const Greeting coarse = able_but([](Greeting& engine) { engine.tolerance = 1; });
  EXPECT_NE(response(slant(11), path(2, {{10, -1}, {11, 0}, {21, 0}}), coarse), "sticks");
}

TEST(ContactResponse, ALateBounceMayOutlastAnInput) {
  Scenario steered = drop(1);
  steered.inputs = {{.tick = 2, .id = 2, .value = {0, 300}}};
  Scenario air = steered;
  air.bodies.erase(air.bodies.begin());
  const auto after = [&](const Trace& trace) {
    return outcome("contact-response", {{steered, trace}, {air, path(2, {{0, 5}, {0, 10}, {0, 15}})}});
  };
  EXPECT_EQ(after(path(2, {{0, 0}, {0, -10}, {0, -20}})), "held");
  EXPECT_EQ(after(path(2, {{0, 0}, {0, -20}, {0, -40}})), "gains-speed");
}

TEST(ContactResponse, FrictionMaySlowASlideButNotTurnItRound) {
  const Scenario rough = walk(with(ground, &Body::friction, 0.5));
  EXPECT_NE(response(rough, path(2, {{5, 0}, {5, 0}, {5, 0}})), "sticks");
  EXPECT_EQ(response(rough, path(2, {{5, 0}, {4, 0}, {5, 0}})), "gains-speed");
}

TEST(ContactResponse, ARowOfTilesIsOneFace) {
  Scenario tiles = walk(wall(1, {-16, 10, 32, 10}));
  tiles.bodies.push_back(wall(3, {16, 10, 32, 10}));
  EXPECT_EQ(response(tiles, path(2, {{10, 0}, {15, 0}, {15, 0}})), "sticks");
}

TEST(ContactResponse, ABodyStopsAtTheFace) {
  EXPECT_EQ(response(drop(0), path(2, {{0, 0}, {0, 0}, {0, 0}})), "held");
  EXPECT_EQ(response(drop(0), path(2, {{0, -5}, {0, -5}, {0, -5}})), "stops-short");
  EXPECT_EQ(response(drop(0), path(2, {{0, 0}, {0, -2}, {0, -4}})), "bounces");
  EXPECT_EQ(response(drop(0), path(2, {{0, 0}, {0, -30}, {0, -60}})), "gains-speed");
}

TEST(ContactResponse, AnEngineWithNoMaterialsMayReboundAtFullSpeedAndNoOther) {
  const Greeting pong = able_but([](Greeting& engine) { engine.features.set(Feature::Materials, false); });
  const Trace rebound = path(2, {{0, -5}, {0, -15}, {0, -25}});
  EXPECT_EQ(response(drop(0), rebound, pong), "held");
  EXPECT_EQ(response(drop(0), rebound), "bounces");
  EXPECT_EQ(response(drop(0), path(2, {{0, 0}, {0, -3}, {0, -6}}), pong), "bounces");
}

TEST(ContactResponse, ABouncyBodyBouncesInThatTickOrTheNext) {
  EXPECT_EQ(response(drop(1), path(2, {{0, -5}, {0, -15}, {0, -25}})), "held");
  EXPECT_EQ(response(drop(1), path(2, {{0, 0}, {0, 0}, {0, -10}})), "held");
  EXPECT_EQ(response(drop(1), path(2, {{0, 0}, {0, 0}, {0, 0}})), "does-not-bounce");
  EXPECT_EQ(response(drop(1), path(2, {{0, 0}, {0, -20}, {0, -40}})), "gains-speed");
}

TEST(ContactResponse, TwoRestitutionsMayCombineByTheirProduct) {
  Scenario on_plain_floor = drop(1);
  on_plain_floor.bodies[0].restitution = 0;
  EXPECT_EQ(response(on_plain_floor, path(2, {{0, 0}, {0, 0}, {0, 0}})), "held");
}

TEST(ContactResponse, ACeilingEndsAJump) {
  const Scenario jump{.gravity = {0, 3600},
                      .bodies = {wall(1, {-500, -10, 1000, 10}), mover(2, {0, 0, 10, 10}, {0, -1200})},
                      .ticks = 6};
  EXPECT_EQ(response(jump, path(2, {{0, 0}, {0, 1}, {0, 3}, {0, 6}, {0, 10}, {0, 15}})), "held");
  EXPECT_EQ(response(jump, path(2, {{0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}})), "sticks");
}

TEST(ContactResponse, ABodyAtRestStaysAtRest) {
  const Scenario rest{
      .gravity = {0, 3600}, .bodies = {ground, with(mover(2, {0, 0, 10, 10}), &Body::restitution, 1)}, .ticks = 3};
  EXPECT_EQ(response(rest, path(2, {{0, 0}, {0, -0.01}, {0, 0}})), "held");
  EXPECT_EQ(response(rest, path(2, {{0, 0}, {0, -1}, {0, 0}})), "jitters");
  EXPECT_EQ(response(rest, path(2, {{0.01, 0}, {0.05, 0}, {0.1, 0}})), "creeps");
}

TEST(ContactResponse, AStackDoesNotSinkIntoItself) {
  const Scenario stack{
      .gravity = {0, 3600}, .bodies = {ground, mover(2, {0, 0, 10, 10}), mover(3, {0, -10, 10, 10})}, .ticks = 1};
  EXPECT_EQ(response(stack, ticks({{at(2, 0, 0), at(3, 0, -9.5)}})), "creeps");
}

// Body 1 goes right at 1 px a tick, and body 2 at the given pace.
Trace side_by_side(int count, Vec2 first, Vec2 second, double pace, std::optional<Vec2> reported = std::nullopt) {
  Trace trace;
  for (int tick = 1; tick <= count; ++tick) {
    BodyState state = at(2, second.x + pace * tick, second.y);
    state.velocity = reported;
    trace.ticks.push_back({.bodies = {at(1, first.x + tick, first.y), state}});
  }
  return trace;
}

TEST(ContactResponse, FrictionHoldsARider) {
  Scenario ride{.gravity = {0, 3600},
                .bodies = {platform(1, {-500, 10, 1000, 10}, {60, 0}), mover(2, {0, 0, 10, 10})},
                .ticks = 12};
  EXPECT_EQ(response(ride, side_by_side(12, {-500, 10}, {}, 0)), "idle") << "there is no friction";
  for (Body& body : ride.bodies) body.friction = 1;
  EXPECT_EQ(response(ride, side_by_side(12, {-500, 10}, {}, 1)), "held");
  EXPECT_EQ(response(ride, side_by_side(12, {-500, 10}, {}, 0)), "left-behind");
  EXPECT_EQ(response(ride, side_by_side(12, {-500, 10}, {}, 2)), "gains-speed");
}

TEST(ContactResponse, ARiderStaysOnTheEdgeOfALift) {
  const Scenario lift{.gravity = {0, 3600},
                      .bodies = {platform(1, {-99, 10, 100, 10}, {0, -180}), mover(2, {0, 0, 10, 10})},
                      .ticks = 1};
  const Trace shed = ticks({{at(1, -99, 7), at(2, 1, 1)}});
  EXPECT_NE(response(lift, ticks({{at(1, -99, 7), at(2, 0, -3)}})), "slips-off");
  EXPECT_EQ(response(lift, shed), "slips-off");
  EXPECT_NE(response(lift, shed, able_but([](Greeting& engine) { engine.step_height = 2; })), "slips-off");
}

TEST(ContactResponse, ACrateMayDragItsRiderAndThenBeStopped) {
  Scenario ride{.gravity = {0, 3600},
                .bodies = {mover(1, {-200, 10, 400, 200}, {600, 0}), mover(2, {0, 0, 10, 10}),
                           wall(3, {201, -500, 10, 1000}), wall(4, {-500, 210, 1000, 10})},
                .ticks = 2};
  ride.bodies[0].friction = ride.bodies[1].friction = 1;
  const auto dragged_by = [&](double px) {
    return response(ride, ticks({{at(1, -199, 10), at(2, px, 0)}, {at(1, -199, 10), at(2, px, 0)}}));
  };
  EXPECT_NE(dragged_by(5), "gains-speed");
  EXPECT_EQ(dragged_by(20), "gains-speed");
}

TEST(ContactResponse, APushedBodyMovesAtTheVelocityThatItReports) {
  const Scenario push{.bodies = {platform(1, {-10, 0, 10, 10}, {60, 0}), mover(2, {0, 0, 10, 10})}, .ticks = 10};
  EXPECT_EQ(response(push, side_by_side(10, {-10, 0}, {}, 1, Vec2{60, 0})), "held");
  EXPECT_EQ(response(push, side_by_side(10, {-10, 0}, {}, 1, Vec2{120, 0})), "misreports-velocity");
  EXPECT_EQ(response(push, side_by_side(10, {-10, 0}, {}, 1, Vec2{20, 0})), "misreports-velocity");
  EXPECT_NE(response(push, side_by_side(10, {-10, 0}, {}, 1, Vec2{})), "misreports-velocity") << "shoved by position";
  Scenario walking = push;
  walking.bodies[1].velocity = {20, 0};
  EXPECT_NE(response(walking, side_by_side(10, {-10, 0}, {}, 1, Vec2{20, 0})), "misreports-velocity");
}

TEST(ContactResponse, WhatAlsoGoesWrongInTheAirIsNotBlamedOnContact) {
  Scenario air = walk();
  air.bodies.erase(air.bodies.begin());
  const tickcheck::Run braked_on_floor{walk(), path(2, {{9, 0}, {17, 0}, {24, 0}})};
  EXPECT_EQ(outcome("contact-response", {braked_on_floor, {air, path(2, {{9, 1}, {17, 3}, {24, 6}})}}), "idle");
  EXPECT_EQ(outcome("contact-response", {braked_on_floor, {air, path(2, {{10, 1}, {20, 3}, {30, 6}})}}), "sticks");
}

TEST(ContactResponse, ABodyMayKeepUpWithOneThatItSentOffAtTheCap) {
  const auto struck = [](double width) {
    Scenario hit{.bodies = {mover(1, {-20, 0, 20, 10}, {600, 0}), mover(2, {0, 0, width, 10})}, .ticks = 3};
    for (Body& body : hit.bodies) body.restitution = 1;
    return response(hit,
                    ticks({{at(1, -15, 0), at(2, 5, 0)}, {at(1, -10, 0), at(2, 10, 0)}, {at(1, -5, 0), at(2, 15, 0)}}));
  };
  EXPECT_NE(struck(10), "does-not-bounce");
  EXPECT_EQ(struck(40), "does-not-bounce") << "no cap is under half of a body";
}

TEST(ContactResponse, AnEngineMayCapALongMove) {
  Scenario air = drop(0);
  air.bodies.erase(air.bodies.begin());
  air.bodies[0].box.position.y = -8;
  Scenario world = air;
  world.bodies.push_back(ground);
  const tickcheck::Run capped{world, path(2, {{0, -2}, {0, 0}, {0, 0}})};
  EXPECT_EQ(outcome("contact-response", {capped, {air, path(2, {{0, -2}, {0, 4}, {0, 10}})}}), "idle");
}

TEST(ContactResponse, ACornerMayTurnABodyButNotSpeedItUp) {
  const Scenario corner{.bodies = {wall(1, {15, 15, 10, 10}), mover(2, {0, 0, 10, 10}, {600, 600})}, .ticks = 1};
  EXPECT_EQ(response(corner, path(2, {{10, 5}})), "idle");
  EXPECT_EQ(response(corner, path(2, {{5, 10}})), "idle");
  EXPECT_EQ(response(corner, path(2, {{40, 5}})), "gains-speed");
}

}  // namespace
}  // namespace tickcheck::sketch
