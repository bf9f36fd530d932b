// Hits at one instant are one event.
#include "reference/scenes.hpp"

namespace tickcheck::reference {

TEST(Impacts, ALandingAcrossASeamMeetsBothTiles) {
  for (const Collision collision : all_collisions) {
    for (const double spring_x : {0.0, 20.0}) {
      for (int x = 11; x < 20; ++x) {
        World world({.collision = collision, .thinnest_solid = 10});
        world.spawn({.kind = Kind::Static, .box = {spring_x, 50, 20, 10}, .restitution = 0.5});
        world.spawn({.kind = Kind::Static, .box = {20 - spring_x, 50 + 0x1p-24, 20, 10}, .damage = 1});
        const BodyId hero = world.spawn({.box = {x * 1.0, 1, 10, 10}, .velocity = {0, 240}, .hp = 3});
        EXPECT_EQ(run(world, 12), 2);
        EXPECT_EQ(world.body(hero).velocity.y, -120);
        EXPECT_EQ(world.body(hero).hp, 2);
      }
    }
  }
}

TEST(Impacts, AFaceThatIsNotLevelIsNotMet) {
  World world;
  world.spawn(wall({0, 50, 20, 10}));
  world.spawn(wall({20, 50.01, 20, 10}));
  world.spawn({.kind = Kind::Static, .box = {0, 49.99, 16, 1}, .sensor = true});
  world.spawn({.box = {15, 1, 10, 10}, .velocity = {0, 240}});
  EXPECT_EQ(run(world, 20), 1);
}

// Momentum and energy leave one answer in which the boxes go off alike.
TEST(Impacts, ASquareHitSendsOffEveryBoxAlike) {
  for (const double gap : {0.0, 7.0}) {
    for (const int count : {2, 3, 5}) {
      World world;
      for (int i = 0; i < count; ++i) world.spawn({.key = i + 1, .box = {10 + gap, i * 10.0, 10, 10}});
      const BodyId bat = world.spawn({.box = {0, 0, 10, count * 10.0}, .velocity = {360, 0}, .restitution = 1});
      EXPECT_EQ(run(world, 5), count);
      for (Key key = 1; key <= count; ++key) EXPECT_NEAR(world.body(key).velocity.x, 720.0 / (count + 1), 1e-6);
      EXPECT_NEAR(world.body(bat).velocity.x, 720.0 / (count + 1) - 360, 1e-6);
    }
  }
}

TEST(Impacts, ABlowPassesAlongARowOfAnyLength) {
  for (const int count : {4, 40}) {
    World world;
    for (int i = 1; i <= count; ++i) world.spawn({.key = i, .box = {i * 10.0, 0, 10, 10}, .restitution = 1});
    world.spawn({.box = {-3, 0, 10, 10}, .velocity = {120, 0}});
    run(world, 10);
    for (Key key = 1; key <= count; ++key) EXPECT_NEAR(world.body(key).velocity.x, key == count ? 120 : 0, 1e-6);
  }
}

// The two fall as one, so nothing presses between them until the lower one has bounced.
TEST(Impacts, ABounceIsPassedOnAsAContact) {
  World world;
  world.spawn({.kind = Kind::Static, .box = {0, 24, 10, 10}, .restitution = 1});
  world.spawn(wall({12, 14, 10, 10}));
  world.spawn({.key = 1, .box = {0, 0, 20, 10}, .velocity = {0, 300}});
  world.spawn({.key = 2, .box = {0, 10, 10, 10}, .velocity = {0, 300}});
  EXPECT_EQ(run(world, 1), 3);
  EXPECT_TRUE(world.body(2).blocked.top);
}

TEST(Impacts, APushNeverPulls) {
  for (const double quick_y : {0.0, 10.0}) {
    World world;
    const BodyId bat = world.spawn({.box = {0, 0, 10, 20}, .velocity = {300, 0}});
    const BodyId quick = world.spawn({.box = {10, quick_y, 10, 10}, .velocity = {200, 0}});
    world.spawn({.box = {10, 10 - quick_y, 10, 10}});
    world.step();
    EXPECT_EQ(world.body(bat).velocity.x, 150);
    EXPECT_EQ(world.body(quick).velocity.x, 200);
  }
}

TEST(Impacts, ABodyThatAWallStopsPassesNothingOn) {
  World world;
  world.spawn({.box = {0, 0, 10, 20}, .velocity = {300, 0}});
  world.spawn(wall({10, 0, 10, 8}));
  const BodyId beside = world.spawn({.box = {10, 10, 10, 10}});
  run(world, 5);
  EXPECT_EQ(world.body(beside).box.x, 10);
}

}  // namespace tickcheck::reference
