#include "reference/scenes.hpp"

namespace tickcheck::reference {

TEST(Mechanics, TheFastestShotStopsAtTheThinnestWall) {
  World world;
  world.spawn(wall({999000, -50, 1.0 / 256, 100}));
  const BodyId shot = world.spawn({.box = {990000, 0, 4, 4}, .velocity = {1e6, 0}});
  world.spawn({.box = {980000, 0, 4, 4}, .velocity = {1e6, 0}, .mass = 1000});
  run(world, 10);
  EXPECT_EQ(world.body(shot).box.x, 998996);
}

TEST(Mechanics, AColumnRestsExactly) {
  World world({.gravity = {0, 980}});
  world.spawn(wall({0, 500, 10, 2}));
  for (int i = 0; i < 50; ++i) world.spawn({.key = i + 1, .box = {0, i * 10.0, 10, 10}, .restitution = 0.5});
  run(world, 120);
  for (int i = 0; i < 50; ++i) EXPECT_EQ(world.body(world.find(i + 1)).box.y, i * 10);
}

TEST(Mechanics, UnevenTilesDoNotSnag) {
  World world({.gravity = {0, 980}});
  for (int i = 0; i < 100; ++i) world.spawn(wall({i * 1.1, 8 - (i % 3) * 0x1p-32, 1.1, 1}));
  const BodyId runner = world.spawn({.box = {0, 0, 8, 8}, .velocity = {90, 0}});
  run(world, 60);
  EXPECT_EQ(world.body(runner).box.x, 90);
}

TEST(Mechanics, FlightMatchesItsClosedForms) {
  World world({.gravity = {0, 100}});
  const BodyId stone = world.spawn({.box = {0, 0, 1, 1}});
  const BodyId feather = world.spawn({.box = {9, 0, 1, 1}, .drag = 2});
  const BodyId slow = world.spawn({.box = {20, 0, 1, 1}, .velocity = {10, 0}, .time_rate = 0.5});
  run(world, 3600);
  EXPECT_NEAR(world.body(stone).box.y, 100 * 3601 / 2.0, 0.01);
  EXPECT_NEAR(world.body(feather).velocity.y, 50, 1e-6);
  EXPECT_NEAR(world.body(slow).box.x, 320, 1e-5);
}

TEST(Mechanics, MomentumIsKept) {
  for (const double bounce : {0.0, 0.5, 1.0}) {
    World world;
    const BodyId a = world.spawn({.box = {0, 0, 4, 4}, .velocity = {400, 0}, .mass = 3, .restitution = bounce});
    const BodyId b = world.spawn({.box = {20, 0, 4, 4}});
    EXPECT_EQ(run(world, 10), 1);
    EXPECT_NEAR(world.body(a).velocity.x, 300 - 100 * bounce, 1e-6);
    EXPECT_NEAR(world.body(b).velocity.x, 300 + 300 * bounce, 1e-6);
  }
}

TEST(Mechanics, BounceHeightAndStoppingDistance) {
  World world({.tick_hz = 1000, .gravity = {0, 1000}});
  world.spawn(wall({-100, 104, 1000, 4}));
  const BodyId ball = world.spawn({.box = {-50, 0, 4, 4}, .restitution = 0.5});
  const BodyId puck = world.spawn({.box = {0, 100, 4, 4}, .velocity = {200, 0}, .friction = 0.5});
  run(world, 671);
  EXPECT_NEAR(world.body(ball).box.y, 75, 0.3);
  EXPECT_NEAR(world.body(puck).box.x, 40, 0.2);
}

TEST(Mechanics, APlatformCarriesAStack) {
  for (const double rise : {-60.0, 0.0, 120.0}) {
    World world({.gravity = {0, 980}});
    world.spawn({.kind = Kind::Kinematic, .box = {0, 20, 40, 4}, .velocity = {60, rise}});
    world.spawn({.box = {5, 10, 10, 10}, .friction = 1});
    const BodyId top = world.spawn({.box = {5, 0, 10, 10}});
    run(world, 60);
    EXPECT_EQ(world.body(top).box.position(), (Vec2{65, rise}));
  }
}

TEST(Mechanics, ACrushIsReportedOnce) {
  World world;
  world.spawn({.kind = Kind::Kinematic, .box = {0, 0, 10, 10}, .velocity = {360, 0}});
  const BodyId crate = world.spawn({.box = {10, 0, 10, 10}});
  world.spawn(wall({24, -10, 4, 30}));
  EXPECT_EQ(run(world, 20, EventType::Crushed), 1);
  EXPECT_EQ(world.body(crate).box.position(), (Vec2{14, 0}));
}

TEST(WorldApi, RefusesStaleIdsAndBadValues) {
  World world;
  const BodyId old = world.spawn({.box = {0, 0, 1, 1}});
  world.kill(old);
  EXPECT_EQ(run(world, 2, EventType::Died), 1);
  const BodyId fresh = world.spawn({.box = {0, 0, 1, 1}});
  EXPECT_FALSE(world.kill(old));
  EXPECT_TRUE(world.alive(fresh));
  EXPECT_THROW(world.spawn({.box = {0, 0, 0, 1}}), std::invalid_argument);
}

TEST(WorldApi, ARayAlongASeamHits) {
  World world;
  world.spawn(wall({10, -8, 8, 8}));
  const BodyId lower = world.spawn(wall({10, 0, 8, 8}));
  EXPECT_EQ(world.cast_ray({0, 0}, {20, 0}), (std::vector<CastHit>{{lower, 0.5, {10, 0}, {-1, 0}}}));
  EXPECT_EQ(world.query_point({10, 0}), std::vector{lower});
  EXPECT_TRUE(world.query_box({0, 0, 10, 10}).empty());
}

TEST(WorldApi, ReportsLagAlongAChain) {
  World world;
  EXPECT_EQ(world.lag_report().worst_chain.ticks, 0);
  for (int i = 0; i < 5; ++i) {
    const std::string own = std::to_string(i);
    world.add_system({.name = own, .reads = {std::to_string(i + 1)}, .writes = {own}, .run = [](World&) {}});
  }
  EXPECT_NEAR(world.lag_report().worst_chain.ms, 66.7, 0.1);
}

TEST(WorldApi, RefusesADamagedSnapshot) {
  World world;
  world.spawn({.box = {0, 0, 1, 1}});
  const Bytes good = world.snapshot();
  world.step();
  const auto hash = world.hash();
  for (std::size_t i = 0; i < good.size(); ++i) {
    Bytes bad = good;
    bad[i] ^= std::byte{1};
    EXPECT_THROW(world.restore(bad), BadSnapshot);
  }
  EXPECT_EQ(world.hash(), hash);
}

}  // namespace tickcheck::reference
