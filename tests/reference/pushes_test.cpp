#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

// Friction takes 0.5 * 1200 / 60 = 10 px/s a tick from what slides on this floor, whose top is at 0.
World rough_floor(Collision collision = Collision::Swept) {
  World world({.gravity = {0, 1200}, .collision = collision, .thinnest_solid = 10});
  world.spawn({.kind = Kind::Static, .box = {-5000, 0, 10'000, 10}, .friction = 0.5});
  return world;
}

void walk(World& world, BodyId hero, double speed, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    world.set_velocity(hero, {speed, 0});
    world.step();
  }
}

double speed_shown(const BodyState& body) { return (body.box.x - body.previous_position.x) * 60; }

}  // namespace

// The speed settles where the hero's push makes up for friction: (200 + 3 v) / 4 - 10 = v.
TEST(Pushes, ACrateMovesAtTheSpeedThatItReports) {
  for (const Collision collision : all_collisions) {
    for (const double sign : {1.0, -1.0}) {
      World world = rough_floor(collision);
      const BodyId hero = world.spawn({.box = {-10 * sign, -10, 10, 10}});
      const BodyId crate = world.spawn({.box = {0, -10, 10, 10}, .mass = 3});
      for (int tick = 0; tick < 60; ++tick) {
        walk(world, hero, 200 * sign, 1);
        ASSERT_NEAR(speed_shown(world.body(crate)), world.body(crate).velocity.x, 1e-6);
      }
      EXPECT_NEAR(world.body(crate).velocity.x, 160 * sign, 1e-4);
      EXPECT_EQ(run(world, 30), 0);
    }
  }
}

TEST(Pushes, SoDoesALongRow) {
  World world = rough_floor();
  const BodyId hero = world.spawn({.box = {0, -10, 10, 10}, .mass = 100});
  for (int i = 1; i <= 100; ++i) world.spawn({.key = i, .box = {i * 10.0, -10, 10, 10}});
  walk(world, hero, 100, 40);
  EXPECT_NEAR(world.body(100).velocity.x, 80, 1e-4);
  EXPECT_NEAR(speed_shown(world.body(100)), 80, 1e-4);
}

// Friction takes 20 px/s a tick from the hero and 10 from each crate, but they go as one.
TEST(Pushes, CratesThatAreSmootherThanTheHeroDoNotRunAhead) {
  for (const int count : {1, 40}) {
    World world = rough_floor();
    const BodyId hero = world.spawn({.box = {0, -10, 10, 10}, .mass = 1.0 * count, .friction = 1});
    for (int i = 1; i <= count; ++i) world.spawn({.key = i, .box = {i * 10.0, -10, 10, 10}});
    for (int tick = 0; tick < 40; ++tick) {
      walk(world, hero, 100, 1);
      ASSERT_NEAR(world.body(count).box.x - world.body(hero).box.x, count * 10, 1e-6);
      ASSERT_NEAR(speed_shown(world.body(count)), world.body(count).velocity.x, 1e-6);
    }
    EXPECT_NEAR(world.body(count).velocity.x, 70, 1e-6);
  }
}

// The upper crates gain 10 px/s a tick, so they slip by (50 + 40 + 30 + 20 + 10) / 60 px, and never again.
TEST(Pushes, AColumnSlipsOnceAndThenKeepsUp) {
  for (const int height : {2, 6}) {
    World world = rough_floor();
    world.spawn({.kind = Kind::Kinematic, .box = {-10, -9, 10, 8}, .velocity = {60, 0}});
    for (int i = 1; i <= height; ++i) world.spawn({.key = i, .box = {0, i * -10.0, 10, 10}, .friction = 0.5});
    run(world, 600);
    EXPECT_EQ(world.body(1).box.x, 600);
    for (Key key = 2; key <= height; ++key) EXPECT_NEAR(world.body(key).box.x, 597.5, 1e-5);
  }
}

TEST(Pushes, AColumnThatAHeroPushesStaysWhole) {
  World world = rough_floor();
  const BodyId hero = world.spawn({.box = {-10, -6, 10, 6}, .mass = 10});
  for (int i = 1; i <= 3; ++i) world.spawn({.key = i, .box = {0, i * -10.0, 10, 10}, .friction = 0.5});
  walk(world, hero, 60, 30);
  const double slip = world.body(1).box.x - world.body(3).box.x;
  walk(world, hero, 60, 600);
  EXPECT_GT(slip, 0);
  EXPECT_NEAR(world.body(1).box.x - world.body(3).box.x, slip, 1e-6);
  EXPECT_NEAR(world.body(3).velocity.x, 47, 1e-6);
}

TEST(Pushes, ABodyWhoseVelocityIsSetInEveryTickGivesWayByMass) {
  for (const double restitution : {0.0, 0.5}) {
    World world;
    const BodyId hero = world.spawn({.box = {0, 0, 10, 10}, .mass = 3});
    const BodyId idler = world.spawn({.box = {10, 0, 10, 10}, .restitution = restitution});
    for (int tick = 0; tick < 60; ++tick) {
      world.set_velocity(idler, {});
      walk(world, hero, 120, 1);
    }
    EXPECT_NEAR(world.body(idler).box.x, 100, 1e-6);
  }
}

TEST(Pushes, ABodyThatWasAtRestIsNotPushedThroughAFarWall) {
  World world;
  world.spawn({.box = {0, 0, 10, 10}, .velocity = {1e6, 0}, .mass = 1000});
  const BodyId crate = world.spawn({.box = {10, 0, 10, 10}});
  world.spawn(wall({5000, -50, 1.0 / 256, 100}));
  EXPECT_EQ(run(world, 1), 2);
  EXPECT_EQ(world.body(crate).box.x, 4990);
}

TEST(Pushes, ABodyBetweenTwoPistonsIsCrushedWhereItIs) {
  World world;
  world.spawn({.kind = Kind::Kinematic, .box = {-11, 0, 10, 10}, .velocity = {120, 0}});
  world.spawn({.kind = Kind::Kinematic, .box = {11, 0, 10, 10}, .velocity = {-120, 0}});
  const BodyId crate = world.spawn({.box = {0, 0, 10, 10}});
  EXPECT_EQ(run(world, 2, EventType::Crushed), 1);
  EXPECT_EQ(world.body(crate).box.x, 0);
}

}  // namespace tickcheck::reference
