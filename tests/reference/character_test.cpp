#include <gtest/gtest.h>

#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

// In each collision mode.
class Characters : public testing::TestWithParam<Collision> {
 protected:
  static constexpr Key hero = 1;

  static World stage(const Box& box, Vec2 velocity, const std::vector<BodyDef>& others,
                     std::optional<Character> character = Character{}, Vec2 gravity = {0, 1800}) {
    World world = world_of({.gravity = gravity, .collision = GetParam(), .thinnest_solid = 2}, others);
    world.spawn({.key = hero, .box = box, .velocity = velocity, .character = character});
    return world;
  }

  static BodyDef ledge(const Box& box) { return {.kind = Kind::Static, .box = box, .one_way = true}; }
};

TEST_P(Characters, WalkUpAStepWithoutSlowingButNotUpAHigherOne) {
  for (const double way : {1.0, -1.0}) {
    const auto walk = [&](double height, std::optional<Character> character) {
      World world = stage({-5, -20, 10, 20}, {120 * way, 0},
                          {wall({-200, 0, 400, 10}), wall({way > 0 ? 20.0 : -120, -height, 100, height})}, character);
      for (int tick = 0; tick < 20; ++tick) {
        world.step();
        EXPECT_TRUE(world.body(hero).blocked.bottom) << tick;
      }
      return world.body(hero).box.position();
    };
    EXPECT_EQ(walk(8, Character{}), (Vec2{-5 + 40 * way, -28}));
    EXPECT_EQ(walk(8.5, Character{}), (Vec2{-5 + 15 * way, -20}));
    EXPECT_EQ(walk(2, std::nullopt), (Vec2{-5 + 15 * way, -20}));
  }
}

TEST_P(Characters, ClimbNoStepWhereThereIsNoHeadroom) {
  World world =
      stage({0, -20, 10, 20}, {120, 0}, {wall({-99, 0, 400, 9}), wall({20, -4, 99, 4}), wall({-99, -32, 400, 9})});
  run(world, 20);
  EXPECT_EQ(world.body(hero).box.position(), (Vec2{10, -20}));
}

TEST_P(Characters, KeepToStairsGoingDownButFallOffACliff) {
  for (const double drop : {8.0, 9.0}) {
    World world = stage({0, -20, 10, 20}, {120, 0}, {wall({-50, 0, 60, 50}), wall({10, drop, 200, 50})});
    int in_the_air = 0;
    for (int tick = 0; tick < 20; ++tick) {
      world.step();
      in_the_air += world.body(hero).blocked.bottom ? 0 : 1;
    }
    EXPECT_EQ(in_the_air == 0, drop == 8);
  }
}

TEST_P(Characters, AreNotThrownByALiftThatStopsOrTurns) {
  for (const double then : {0.0, 300.0, -60.0}) {
    const BodyDef lift{.key = 2, .kind = Kind::Kinematic, .box = {0, 100, 64, 8}, .velocity = {0, -300}};
    World world = stage({20, 76, 14, 24}, {}, {lift});
    run(world, 10);
    world.set_velocity(world.find(2), {0, then});
    for (int tick = 0; tick < 10; ++tick) {
      world.step();
      EXPECT_NEAR(world.body(hero).box.y + 24, world.body(2).box.y, 1e-6) << then;
      EXPECT_EQ(world.ground(world.find(hero)), world.find(2));
      EXPECT_TRUE(world.body(hero).blocked.bottom);
    }
    world.add_impulse(world.find(hero), {0, -500});
    world.step();
    EXPECT_FALSE(world.ground(world.find(hero)));
  }
}

TEST_P(Characters, FallIntoAGapOfTheirOwnSize) {
  const std::vector<BodyDef> floor{wall({0, 100, 100, 64}), wall({116, 100, 100, 64})};
  for (const double speed : {30.0, 47.0, 310.0}) {
    World world = stage({90, 84, 16, 16}, {speed, 0}, floor);
    for (int tick = 0; tick < 40; ++tick) {
      world.set_velocity(world.find(hero), {speed, world.body(hero).velocity.y});
      world.step();
    }
    EXPECT_GT(world.body(hero).box.y, 110) << speed;
  }
  World crate = stage({90, 84, 16, 16}, {47, 0}, floor, std::nullopt);
  run(crate, 40);
  EXPECT_EQ(crate.body(hero).box.y, 84);
}

TEST_P(Characters, FindAnOpeningThatIsALittleLargerThanThemselves) {
  for (const double size : {16.0, 15.99, 15.0, 12.0, 10.0}) {
    for (int start = 0; start < 100; ++start) {
      World pit = stage({-30 - start * 0.25, -16, size, 16}, {}, {wall({-200, 0, 200, 64}), wall({16, 0, 900, 64})});
      World niche = stage({0, -20 - size - start, 12, size}, {}, {wall({12, -300, 64, 300}), wall({12, 16, 64, 300})});
      for (int tick = 0; tick < 40; ++tick) {
        for (World* world : {&pit, &niche}) {
          world->set_velocity(world->find(hero), {120, world->body(hero).velocity.y});
          world->step();
        }
      }
      ASSERT_GT(pit.body(hero).box.y, 0) << size << ", " << start;
      ASSERT_GT(niche.body(hero).box.x, 12) << size << ", " << start;
    }
  }
}

TEST_P(Characters, NoLongerStandOnALedgeThatTheyDropThrough) {
  World world = stage({0, -20, 10, 20}, {}, {ledge({-50, 0, 100, 8})});
  run(world, 2);
  ASSERT_TRUE(world.ground(world.find(hero)));
  world.drop_through(world.find(hero));
  run(world, 1);
  EXPECT_FALSE(world.ground(world.find(hero)));
  EXPECT_TRUE(world.contacts(world.find(hero)).empty());
}

TEST_P(Characters, SlipRoundACornerThatTheyJumpAt) {
  for (const double x : {-4.0, -4.5}) {
    World world = stage({x, 5, 10, 20}, {0, -600}, {wall({-50, -10, 50, 10})});
    run(world, 3);
    EXPECT_EQ(world.body(hero).box.x, x == -4 ? 0 : x);
    EXPECT_EQ(world.body(hero).velocity.y < -400, x == -4);
  }
}

TEST_P(Characters, AreNotNudgedOffALedgeThatTheyLandOn) {
  World world = stage({-1, -30, 10, 20}, {}, {wall({-50, 0, 50, 10})});
  run(world, 30);
  EXPECT_EQ(world.body(hero).box.position(), (Vec2{-1, -20}));
}

TEST_P(Characters, FindADoorOfTheirOwnSizeFromAbove) {
  World world = stage({0, 3, 16, 16}, {120, 0}, {wall({20, -50, 8, 50}), wall({20, 16, 8, 50})}, Character{}, {});
  EXPECT_EQ(run(world, 20), 0);
  EXPECT_EQ(world.body(hero).box.position(), (Vec2{40, 0}));
}

TEST_P(Characters, DropThroughOneLedgeAndNoFloor) {
  World world =
      stage({0, -20, 10, 20}, {}, {ledge({-50, 0, 100, 4}), ledge({-50, 6, 100, 4}), wall({-50, 60, 100, 4})});
  for (const double feet : {6.0, 60.0, 60.0}) {
    run(world, 1);
    world.submit(Input::drop_through(hero));
    run(world, 30);
    EXPECT_EQ(world.body(hero).box.y + 20, feet);
  }
}

TEST_P(Characters, PushACrateAndDoNotClimbIt) {
  World world = stage({0, -20, 10, 20}, {120, 0}, {wall({-99, 0, 400, 9}), {.key = 2, .box = {12, -4, 4, 4}}});
  run(world, 20);
  EXPECT_EQ(world.body(hero).box.y, -20);
  EXPECT_GT(world.body(2).box.x, 20);
}

INSTANTIATE_TEST_SUITE_P(EachMode, Characters, testing::ValuesIn(all_collisions));

}  // namespace
}  // namespace tickcheck::reference
