#include <utility>

#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

constexpr Key platform_key = 9;

// The platform's top is at 0.
World with_platform(Vec2 velocity, double width = 1000) {
  World world({.gravity = {0, 1200}});
  world.spawn({.key = platform_key, .kind = Kind::Kinematic, .box = {-width / 2, 0, width, 10}, .velocity = velocity});
  return world;
}

double step_length(const BodyState& body) { return body.box.x - body.previous_position.x; }

}  // namespace

TEST(Platforms, ALandingTakesThePlatformsSpeedAndAddsNone) {
  for (const double sign : {1.0, -1.0}) {
    for (const double height : {0.0, 7.0}) {
      for (const auto& [own, after] : {std::pair(0.0, 120.0), {60, 120}, {120, 120}, {180, 180}}) {
        World world = with_platform({120 * sign, 0});
        const BodyId body = world.spawn({.box = {0, -10 - height, 10, 10}, .velocity = {own * sign, 0}});
        run(world, 20);
        EXPECT_EQ(step_length(world.body(body)), after * sign / 60);
        EXPECT_EQ(world.body(body).velocity.x, (after - 120) * sign);
      }
    }
  }
}

TEST(Platforms, AJumpStraightUpComesDownOnTheSameSpot) {
  for (const double friction : {0.0, 1.0}) {
    for (const Vec2 velocity : {Vec2{120, 0}, Vec2{-300, 0}, Vec2{120, -60}, Vec2{120, 60}}) {
      World world = with_platform(velocity, 20);
      const BodyId hero = world.spawn({.box = {-5, -10, 10, 10}, .friction = friction});
      for (int jump = 0; jump < 3; ++jump) {
        run(world, 5);
        world.set_velocity(hero, {0, -400});
        run(world, 10);
        EXPECT_EQ(world.body(hero).velocity.x, velocity.x);
        EXPECT_EQ(run(world, 50), 1);
        EXPECT_EQ(world.body(hero).box.x - world.body(platform_key).box.x, 5);
      }
    }
  }
}

TEST(Platforms, AWalkerKeepsItsSpeedOverTheEdge) {
  World world = with_platform({120, 0}, 20);
  const BodyId hero = world.spawn({.box = {0, -10, 10, 10}});
  world.step();
  world.set_velocity(hero, {60, 0});
  for (int tick = 0; tick < 30; ++tick) {
    world.step();
    ASSERT_EQ(step_length(world.body(hero)), 3);
  }
  EXPECT_GT(world.body(hero).box.y, 0);
}

TEST(Platforms, ABounceTakesNoSpeedFromASmoothOne) {
  World world = with_platform({120, 0});
  const BodyId ball = world.spawn({.box = {0, -60, 10, 10}, .restitution = 0.9});
  EXPECT_EQ(run(world, 60), 2);
  EXPECT_EQ(world.body(ball).box.x, 0);
}

TEST(Platforms, APistonDoesNotPressAColumnThroughAOneWayLift) {
  for (const Collision collision : all_collisions) {
    for (const int height : {1, 2}) {
      World world({.gravity = {0, 600}, .collision = collision, .thinnest_solid = 2});
      world.spawn({.kind = Kind::Kinematic, .box = {0, 0, 10, 10}, .velocity = {0, -6}, .one_way = true});
      world.spawn({.kind = Kind::Kinematic, .box = {0, height * -10.0 - 4, 10, 2}, .velocity = {0, 6000}});
      for (int i = 1; i <= height; ++i) world.spawn({.key = i, .box = {0, i * -10.0, 10, 10}});
      run(world, 10);
      EXPECT_NEAR(world.body(1).box.y, -11, 1e-6);
    }
  }
}

TEST(Platforms, ARiderThatAWallHeldGoesBackWithIt) {
  World world = with_platform({120, 0});
  world.spawn(wall({20, -50, 10, 49}));
  const BodyId crate = world.spawn({.box = {0, -10, 10, 10}});
  run(world, 20);
  world.set_velocity(world.find(platform_key), {-120, 0});
  run(world, 10);
  EXPECT_EQ(world.body(crate).box.x, -10);
}

}  // namespace tickcheck::reference
