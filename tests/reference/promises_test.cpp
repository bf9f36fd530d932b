// The guarantees of docs/reference.md, at their stated extents.
#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

// Turns a world that is written for motion to the right, and puts its origin somewhere.
struct Heading {
  Vec2 forward;
  Vec2 origin;

  Vec2 vector(Vec2 v) const { return forward * v.x + Vec2{-forward.y, forward.x} * v.y; }
  Box box(Box b) const {
    const Vec2 p = origin + vector(b.position());
    const Vec2 q = origin + vector(b.position() + b.size());
    return {std::min(p.x, q.x), std::min(p.y, q.y), std::abs(p.x - q.x), std::abs(p.y - q.y)};
  }
};

std::vector<Heading> headings() {
  std::vector<Heading> all;
  for (const Vec2 forward : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    for (const Vec2 origin : {Vec2{}, Vec2{950'000, -950'000}, Vec2{-950'000, 950'000}})
      all.push_back({forward, origin});
  }
  return all;
}

}  // namespace

TEST(Promises, NothingCrossesTheThinnestWallWhenPushedByAHeavierBody) {
  for (const Heading& h : headings()) {
    World world;
    world.spawn(wall(h.box({0, -50, 1.0 / 256, 100})));
    const BodyId light = world.spawn({.box = h.box({-100, 0, 1.0 / 256, 4})});
    const BodyId heavy = world.spawn({.box = h.box({-9000, 0, 4, 4}), .mass = 1000});
    for (int tick = 0; tick < 6; ++tick) {
      world.set_velocity(heavy, h.vector({1e6, 0}));
      world.step();
    }
    EXPECT_EQ(world.body(light).box, h.box({-1.0 / 256, 0, 1.0 / 256, 4}));
    EXPECT_EQ(world.body(heavy).box, h.box({-4 - 1.0 / 256, 0, 4, 4}));
  }
}

TEST(Promises, TwoMoversNeverSwapSides) {
  for (const Heading& h : headings()) {
    for (const Collision collision : all_collisions) {
      const double gap = collision == Collision::SpeedCap ? 30 : 3000;
      World world({.collision = collision, .thinnest_solid = 2});
      const BodyId left = world.spawn({.box = h.box({-gap - 2, 0, 2, 2}), .velocity = h.vector({1e6, 0})});
      const BodyId right = world.spawn({.box = h.box({gap, 0, 2, 2}), .velocity = h.vector({-1e6, 0})});
      EXPECT_EQ(run(world, 20), 1);
      EXPECT_EQ(world.body(left).box, h.box({-2, 0, 2, 2}));
      EXPECT_EQ(world.body(right).box, h.box({0, 0, 2, 2}));
    }
  }
}

TEST(Promises, AFastMoverDoesNotOvertakeASlowOne) {
  World world;
  const BodyId fast = world.spawn({.box = {0, 0, 1, 1}, .velocity = {1e6, 0}});
  const BodyId slow = world.spawn({.box = {50, 0, 1, 1}, .velocity = {5e5, 0}});
  for (int tick = 0; tick < 5; ++tick) {
    world.step();
    EXPECT_LE(world.body(fast).box.x + 1, world.body(slow).box.x);
  }
}

TEST(Promises, TheDiscreteModesStopAtTheThinnestWallTheyAccept) {
  for (const Collision collision : {Collision::Substep, Collision::SpeedCap}) {
    for (int start = 0; start < 40; ++start) {
      World world({.collision = collision, .thinnest_solid = 2});
      world.spawn(wall({0, -500, 2, 1000}));
      const BodyId shot =
          world.spawn({.box = {-4 - start * 0.37, 0, 4, 4}, .velocity = {20'000.0 * (1 + start % 2 * 49), 90}});
      run(world, 8);
      EXPECT_EQ(world.body(shot).box.x, -4);
    }
  }
}

TEST(Promises, TheDiscreteModesRefuseAThinnerWall) {
  for (const Collision collision : {Collision::Substep, Collision::SpeedCap}) {
    World world({.collision = collision, .thinnest_solid = 10});
    EXPECT_THROW(world.spawn(wall({0, 0, 9, 100})), std::invalid_argument);
    EXPECT_THROW(world.submit(Input::spawn(wall({0, 0, 100, 9}))), std::invalid_argument);
    EXPECT_TRUE(world.spawn({.kind = Kind::Static, .box = {0, 0, 1, 1}, .sensor = true}));
  }
}

// A platform's move is never capped, so its rider's is longer than a stride.
TEST(Promises, ARiderIsNotCarriedThroughAWall) {
  for (const Collision collision : all_collisions) {
    World world({.gravity = {0, 980}, .collision = collision, .thinnest_solid = 2});
    world.spawn({.kind = Kind::Kinematic, .box = {-50'000, 4, 100'000, 4}, .velocity = {1e6, 0}});
    world.spawn(wall({101, -50, 2, 53}));
    const BodyId rider = world.spawn({.box = {0, 0, 4, 4}});
    run(world, 2);
    EXPECT_EQ(world.body(rider).box.x, 97);
  }
}

TEST(Promises, TheSpeedCapSaysWhenItClamps) {
  World world({.collision = Collision::SpeedCap, .thinnest_solid = 4});
  const BodyId body = world.spawn({.box = {0, 0, 8, 8}, .velocity = {360, 0}});
  EXPECT_EQ(run(world, 1, EventType::SpeedCapped), 0);
  world.set_velocity(body, {600, 0});
  EXPECT_EQ(run(world, 1, EventType::SpeedCapped), 1);
  EXPECT_EQ(world.body(body).box.x, 12);
}

TEST(Promises, LeavingTheRangeIsReportedOnceAndNeverWraps) {
  for (const Heading& h : headings()) {
    World world;
    const BodyId body = world.spawn({.box = h.box({0, 0, 4, 4}), .velocity = h.vector({1e7, 0})});
    EXPECT_EQ(run(world, 600, EventType::OutOfRange), 1);
    const Vec2 centre = world.body(body).box.centre();
    EXPECT_EQ(centre.x * h.forward.x + centre.y * h.forward.y, 0x1p25 - 2);
  }
}

TEST(Promises, AColumnOfFiftyNeverStirs) {
  for (const Heading& h : headings()) {
    World world({.gravity = h.vector({980, 0})});
    world.spawn(wall(h.box({500, 0, 2, 10})));
    for (int i = 0; i < 50; ++i)
      world.spawn({.key = i + 1, .box = h.box({i * 10.0, 0, 10, 10}), .mass = i % 2 * 999.0 + 1});
    for (int tick = 0; tick < 30; ++tick) {
      world.step();
      for (int i = 0; i < 50; ++i) ASSERT_EQ(world.body(i + 1).box, h.box({i * 10.0, 0, 10, 10}));
    }
  }
}

TEST(Promises, NoSeamSnagsInAnyDirection) {
  for (const Heading& h : headings()) {
    for (const Vec2 velocity : {Vec2{60, 0}, Vec2{-60, 0}, Vec2{480, 0}, Vec2{-7680, 0}}) {
      World world({.gravity = h.vector({0, 98'000})});
      for (int i = -170; i < 20; ++i) world.spawn(wall(h.box({i * 8.0, 8, 8, 8})));
      const BodyId runner = world.spawn({.box = h.box({0, 0, 8, 8}), .velocity = h.vector(velocity)});
      run(world, 10);
      EXPECT_EQ(world.body(runner).box, h.box({velocity.x / 6, 0, 8, 8}));
    }
  }
}

TEST(Promises, FreeFlightIsTrueAfterAMinuteAtAnyTickRate) {
  for (const int hz : {30, 60, 144}) {
    World world({.tick_hz = static_cast<double>(hz), .gravity = {0, 0.3}});
    const BodyId body = world.spawn({.box = {0.1, 0.2, 1, 1}, .velocity = {1234.567, -0.001}});
    run(world, 60 * hz);
    EXPECT_NEAR(world.body(body).box.x, 0.1 + 1234.567 * 60, 0.01);
    EXPECT_NEAR(world.body(body).box.y, 0.2 - 0.06 + 0.3 * 60 * (60 + 1.0 / hz) / 2, 0.01);
  }
}

}  // namespace tickcheck::reference
