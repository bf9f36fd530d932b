#include <bit>

#include "reference/scenes.hpp"

namespace tickcheck::reference {

TEST(Friction, HoldsABodyAgainstASteadyForce) {
  World world({.gravity = {400, 1000}});
  world.spawn(wall({-100, 20, 2000, 4}));
  const BodyId lower = world.spawn({.box = {0, 10, 10, 10}, .friction = 0.5});
  const BodyId alone = world.spawn({.box = {50, 10, 10, 10}, .friction = 0.5});
  const BodyId upper = world.spawn({.box = {0, 0, 10, 10}});
  run(world, 120);
  EXPECT_EQ(world.body(alone).box.x, 50);
  EXPECT_EQ(world.body(lower).box.x, 0);
  EXPECT_EQ(world.body(upper).box.x, 0);
}

TEST(Friction, HoldsATallStackUpToCoulombsLimitAndNoFurther) {
  for (const double sideways : {490.0, 510.0}) {
    World world({.gravity = {sideways, 1000}});
    world.spawn({.kind = Kind::Static, .box = {-100, 200, 2000, 4}, .friction = 0.5});
    world.spawn({.key = 20, .box = {0, 190, 100, 10}});
    for (int i = 0; i < 19; ++i) world.spawn({.key = i + 1, .box = {0, i * 10.0, 100, 10}, .friction = 1});
    run(world, 60);
    double momentum = 0;
    for (Key key = 1; key <= 20; ++key) momentum += world.body(key).velocity.x;
    EXPECT_NEAR(momentum / 20, std::max(sideways - 500, 0.0), 1e-6);
    EXPECT_EQ(world.body(1).box.x == 0, sideways < 500);
  }
}

TEST(Friction, AColumnThatSlidesDoesNotShear) {
  World world({.gravity = {0, 1200}});
  world.spawn({.kind = Kind::Static, .box = {-100, 0, 2000, 4}, .friction = 0.25});
  world.spawn({.key = 1, .box = {0, -10, 10, 10}, .velocity = {300, 0}});
  for (int i = 2; i <= 12; ++i)
    world.spawn({.key = i, .box = {0, i * -10.0, 10, 10}, .velocity = {300, 0}, .friction = 1});
  run(world, 70);
  for (Key key = 1; key <= 12; ++key) EXPECT_NEAR(world.body(key).box.x, 147.5, 1e-5);
}

TEST(Friction, HoldsAColumnTooTallForTheExactSolver) {
  World world({.gravity = {400, 1000}});
  world.spawn(wall({-100, 0, 2000, 4}));
  for (int i = 1; i <= 50; ++i) world.spawn({.key = i, .box = {0, i * -10.0, 10, 10}, .friction = 0.5});
  run(world, 60);
  for (Key key = 1; key <= 50; ++key) EXPECT_EQ(world.body(key).box.x, 0);
}

TEST(Friction, TakesItsShareOfAForceThatItCannotHold) {
  World world({.gravity = {800, 1000}});
  world.spawn(wall({-100, 10, 2000, 4}));
  const BodyId crate = world.spawn({.box = {0, 0, 10, 10}, .friction = 0.5});
  run(world, 60);
  EXPECT_NEAR(world.body(crate).velocity.x, 300, 1e-5);
  EXPECT_NEAR(world.body(crate).box.x, 300 * 61 / 120.0, 1e-5);
}

TEST(GravityScale, ScalesOneBodysFallAndIsKeptInASnapshot) {
  World world({.gravity = {0, 600}});
  world.spawn({.key = 1, .box = {0, 0, 1, 1}, .gravity_scale = 0});
  world.submit(Input::spawn({.key = 2, .box = {5, 0, 1, 1}, .gravity_scale = -0.5}));
  world.restore(world.snapshot());
  run(world, 60);
  EXPECT_EQ(world.body(1).box.y, 0);
  EXPECT_EQ(world.body(2).velocity.y, -300);
  EXPECT_TRUE(world.set_gravity_scale(world.find(1), 2));
  world.step();
  EXPECT_EQ(world.body(1).velocity.y, 20);
  EXPECT_EQ(world.definition(world.find(1)).gravity_scale, 2);
  EXPECT_THROW(world.set_gravity_scale(world.find(1), 1e4), std::invalid_argument);
}

TEST(GravityScale, AFlyerChasesUpwardAndRidesNothing) {
  World world({.gravity = {0, 980}});
  world.spawn({.key = 1, .kind = Kind::Static, .box = {0, -100, 4, 4}});
  world.spawn({.kind = Kind::Kinematic, .box = {100, 4, 100, 4}, .velocity = {60, 0}});
  const BodyId bat = world.spawn({.box = {0, 0, 4, 4}, .gravity_scale = 0, .ai = Ai{.target = 1, .speed = 60}});
  const BodyId mote = world.spawn({.box = {150, 0, 4, 4}, .gravity_scale = 0});
  run(world, 10);
  EXPECT_EQ(world.body(bat).box.y, -10);
  EXPECT_EQ(world.body(mote).box.x, 150);
}

TEST(Groups, ARateMultipliesEachMembersOwn) {
  World world;
  world.spawn({.key = 1, .box = {0, 0, 1, 1}, .velocity = {60, 0}});
  world.spawn({.key = 2, .box = {0, 5, 1, 1}, .velocity = {60, 0}, .group = 3});
  world.spawn({.key = 3, .box = {0, 9, 1, 1}, .velocity = {60, 0}, .time_rate = 4, .group = 3});
  world.set_group_rate(3, 0.5);
  run(world, 10);
  world.set_group_rate(0, 0);
  run(world, 10);
  EXPECT_EQ(world.body(1).box.x, 10);
  EXPECT_EQ(world.body(2).box.x, 10);
  EXPECT_EQ(world.body(3).box.x, 40);
  EXPECT_EQ(world.body(3).time_rate, 2);
  EXPECT_THROW(world.set_group_rate(limits::groups, 1), std::invalid_argument);
}

TEST(Groups, AHastenedBodyStillStopsAtAWall) {
  World world;
  world.spawn(wall({500, -5, 0.01, 10}));
  const BodyId shot = world.spawn({.box = {0, 0, 1, 1}, .velocity = {1000, 0}, .group = 1});
  world.set_group_rate(1, 1000);
  world.step();
  EXPECT_EQ(world.body(shot).box.x, 499);
}

TEST(Teleport, PassesWallsKeepsTheVelocityAndIsNotSmeared) {
  World world;
  world.spawn(wall({50, -50, 10, 100}));
  world.spawn({.key = 1, .box = {0, 0, 4, 4}, .velocity = {60, 0}});
  world.submit(Input::teleport(Key{1}, {100, 7}));
  EXPECT_EQ(run(world, 1), 0);
  EXPECT_EQ(world.body(1).box, (Box{101, 7, 4, 4}));
  EXPECT_EQ(world.body(1).previous_position, (Vec2{101, 7}));
}

TEST(Teleport, OutOfASensorIsAnExitAndAMovedWallBlocks) {
  World world;
  world.spawn({.kind = Kind::Static, .box = {0, 0, 20, 20}, .sensor = true});
  const BodyId door = world.spawn(wall({0, 500, 4, 20}));
  const BodyId body = world.spawn({.box = {0, 0, 4, 4}, .velocity = {60, 0}});
  EXPECT_EQ(run(world, 5, EventType::Enter), 1);
  world.teleport(body, {100, 0});
  EXPECT_EQ(run(world, 5, EventType::Exit), 1);
  world.teleport(door, {111, 0});
  EXPECT_EQ(run(world, 5), 1);
  EXPECT_EQ(world.body(body).box.x, 107);
}

TEST(Layers, BodiesMeetOnlyIfEachMaskHasTheOthersLayer) {
  World world;
  world.spawn({.kind = Kind::Static, .box = {10, 0, 50, 100}, .layer = 1, .mask = 2 | 4});
  world.spawn({.key = 1, .box = {0, 0, 4, 4}, .velocity = {600, 0}, .layer = 2, .mask = 1});
  world.spawn({.key = 2, .box = {0, 10, 4, 4}, .velocity = {600, 0}, .layer = 8, .mask = 1});
  world.spawn({.key = 3, .box = {0, 20, 4, 4}, .velocity = {600, 0}, .layer = 4, .mask = 2});
  EXPECT_EQ(run(world, 10), 1);
  EXPECT_EQ(world.body(1).box.x, 6);
  EXPECT_EQ(world.body(2).box.x, 100);
  EXPECT_EQ(world.body(3).box.x, 100);
}

TEST(Layers, AChangeActsInTheNextStep) {
  World world;
  const BodyId ghost = world.spawn({.box = {0, 0, 4, 4}, .velocity = {60, 0}, .layer = 2, .mask = 0});
  world.spawn({.box = {10, 0, 4, 4}, .mask = 2});
  EXPECT_EQ(run(world, 6), 0);
  world.set_layers(ghost, 2, 1);
  EXPECT_EQ(run(world, 1), 1);
}

TEST(Sensors, AMovingOneReportsWallsAndSensorsThatItsMaskLetsIn) {
  for (const std::uint32_t mask : {all_layers, 2U, 0U}) {
    World world;
    world.spawn(wall({10, 0, 4, 4}));
    world.spawn({.kind = Kind::Static, .box = {20, 0, 4, 4}, .layer = 2, .sensor = true});
    const BodyId probe = world.spawn({.box = {0, 0, 4, 4}, .velocity = {6000, 0}, .mask = mask, .sensor = true});
    world.step();
    const auto is_seen = [&](const Event& event) { return event.type == EventType::Enter && event.other.id == probe; };
    EXPECT_EQ(std::ranges::count_if(world.events(), is_seen), std::popcount(mask & 3));
  }
}

TEST(OneWay, LetsABodyUpAndThenBearsIt) {
  World world({.gravity = {0, 980}});
  world.spawn({.kind = Kind::Static, .box = {-50, -20, 100, 4}, .one_way = true});
  const BodyId jumper = world.spawn({.box = {0, 0, 4, 4}, .velocity = {0, -400}});
  run(world, 90);
  EXPECT_EQ(world.body(jumper).box.y, -24);
  EXPECT_TRUE(world.body(jumper).blocked.bottom);
}

TEST(OneWay, ACrateIsStoppedByWallsAndLetsABodyThroughItsSide) {
  World world({.gravity = {0, 980}});
  world.spawn(wall({-500, 20, 1000, 1}));
  world.spawn(wall({60, -100, 1, 120}));
  const BodyId crate = world.spawn({.box = {0, 0, 10, 10}, .velocity = {600, 0}, .one_way = true});
  const BodyId walker = world.spawn({.box = {-40, 16, 4, 4}, .velocity = {120, 0}});
  run(world, 90);
  EXPECT_EQ(world.body(crate).box, (Box{50, 10, 10, 10}));
  EXPECT_EQ(world.body(walker).box, (Box{56, 16, 4, 4}));
}

TEST(OneWay, ACrateIsPushedByAKinematicAsFarAsAWall) {
  World world;
  world.spawn(wall({60, -100, 1, 200}));
  world.spawn({.kind = Kind::Kinematic, .box = {-20, 0, 10, 10}, .velocity = {6000, 0}});
  const BodyId crate = world.spawn({.box = {0, 0, 10, 10}, .one_way = true});
  run(world, 1);
  EXPECT_EQ(world.body(crate).box.x, 50);
}

TEST(Casts, ABoxHitsWhatItsSidesReachNearestFirst) {
  World world;
  const BodyId far = world.spawn(wall({60, 9, 5, 5}));
  const BodyId near = world.spawn({.box = {30, -4, 5, 5}});
  world.spawn(wall({20, 10, 5, 5}));
  EXPECT_EQ(world.cast_box({0, 0, 10, 10}, {100, 0}),
            (std::vector<CastHit>{{near, 0.2, {20, 0}, {-1, 0}}, {far, 0.5, {50, 0}, {-1, 0}}}));
  EXPECT_TRUE(world.cast_box({0, 0, 10, 10}, {20, 0}).empty());
  EXPECT_EQ(world.cast_box({31, -3, 1, 1}, {0, -50}), (std::vector<CastHit>{{near, 0, {31, -3}, {}}}));
}

TEST(Casts, HonourTheFilterAndOneWayBodies) {
  World world;
  const BodyId ledge = world.spawn({.kind = Kind::Static, .box = {0, 20, 10, 2}, .layer = 2, .one_way = true});
  world.spawn({.box = {0, 30, 10, 2}, .sensor = true});
  const auto hits = [&](const QueryFilter& filter) { return world.cast_box({0, 0, 4, 4}, {0, 50}, filter).size(); };
  EXPECT_EQ(hits({}), 1U);
  EXPECT_EQ(hits({.sensors = true}), 2U);
  EXPECT_EQ(hits({.mask = 1}), 0U);
  EXPECT_EQ(hits({.ignore = ledge}), 0U);
  EXPECT_TRUE(world.cast_box({0, 50, 4, 4}, {0, -50}).empty());
  EXPECT_TRUE(world.cast_ray({-3e7, -3e7}, {3e7, -3e7}).empty());
}

TEST(Keys, ReadALivingBodyAndRefuseAnyOther) {
  World world;
  const BodyId id = world.spawn({.key = 7, .box = {1, 2, 3, 4}});
  EXPECT_EQ(world.body(7), world.body(id));
  world.kill(id);
  EXPECT_THROW(world.body(7), std::out_of_range);
  EXPECT_THROW(World({.threads = 0}), std::invalid_argument);
}

}  // namespace tickcheck::reference
