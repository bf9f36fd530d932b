// Worlds with enough bodies and pairs for the grid, the batches and the threads to be used.
#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

constexpr int no_wild_rooms = 1'000'000;

// Each of these must make the world forget, or look past, what it knows of neighbours.
void meddle(World& world, int tick) {
  const BodyId body = world.find(20 * tick + 7);
  if (tick % 13 == 0) world.kill(body);
  if (tick % 13 == 5) world.set_layers(body, 2, 2);
  if (tick % 13 == 9) world.teleport(world.find(20 * tick + 10), {40, 40});
  if (tick % 3 == 1) world.teleport(body, {128.0 * tick, 3});
  if (tick % 4 == 2) world.spawn({.box = {128.0 * tick + 20, 20, 6, 6}, .velocity = {50, 0}});
}

void expect_same_run(World first, World second, int ticks) {
  for (int tick = 1; tick <= ticks; ++tick) {
    for (World* world : {&first, &second}) {
      meddle(*world, tick);
      world->step();
    }
    ASSERT_EQ(first.hash(), second.hash()) << to_string(first_difference(first, second).value_or(Difference{}));
    ASSERT_TRUE(std::ranges::equal(first.events(), second.events())) << "tick " << tick;
  }
}

bool is_in_its_room(const World& world, const BodyDef& start) {
  const Box box = world.body(start.key).box;
  const double x = box.x - std::floor(start.box.x / 128) * 128;
  const double y = box.y - std::floor(start.box.y / 128) * 128;
  return std::min({x, y, 100 - x - box.width, 100 - y - box.height}) >= -1e-6;
}

}  // namespace

TEST(LargeWorlds, AnyCountOfThreadsGivesTheSameBits) {
  const std::vector<BodyDef> bodies = town(640, 40);
  for (const int threads : {2, 5}) {
    const Vec2 gravity{0, threads == 2 ? 980.0 : 0};
    expect_same_run(world_of({.gravity = gravity}, bodies), world_of({.gravity = gravity, .threads = threads}, bodies),
                    15);
  }
}

TEST(LargeWorlds, SubstepsGiveTheSameBitsOnThreads) {
  const std::vector<BodyDef> bodies = town(320, 100);
  const WorldDef def{.gravity = {0, 980}, .collision = Collision::Substep, .thinnest_solid = 1};
  WorldDef threaded = def;
  threaded.threads = 3;
  expect_same_run(world_of(def, bodies), world_of(threaded, bodies), 4);
}

// Brute force keeps no lists of neighbours either.
TEST(LargeWorlds, EveryBroadphaseAgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const std::vector<BodyDef> bodies = town(48, seed < 2 ? no_wild_rooms : 9, seed);
    const Vec2 gravity{0, seed % 3 * 490.0};
    const Broadphase broadphase = seed % 2 == 0 ? Broadphase::Grid : Broadphase::Quadtree;
    expect_same_run(world_of({.gravity = gravity, .broadphase = Broadphase::Brute}, bodies),
                    world_of({.gravity = gravity, .broadphase = broadphase}, bodies), 40);
  }
}

TEST(LargeWorlds, ARoomInABatchPlaysAsItDoesAlone) {
  const std::vector<BodyDef> bodies = town(480, no_wild_rooms);
  const WorldDef def{.gravity = {300, 980}};
  World whole = world_of(def, bodies);
  run(whole, 30);
  for (auto room = bodies.begin(); room != bodies.end(); room += 200) {
    World alone = world_of(def, {room, room + 20});
    run(alone, 30);
    for (const BodyId id : alone.movers()) {
      const BodyState body = alone.body(id);
      ASSERT_EQ(whole.body(body.key).box, body.box) << body.key;
      ASSERT_EQ(whole.body(body.key).velocity, body.velocity) << body.key;
      ASSERT_EQ(whole.body(body.key).blocked, body.blocked) << body.key;
    }
  }
}

TEST(LargeWorlds, NoBodyIsPushedOutOfItsRoomAndARestoreChangesNothing) {
  const std::vector<BodyDef> bodies = town(400, 10);
  World world = world_of({.gravity = {0, 980}}, bodies);
  run(world, 12);
  World restored;
  restored.restore(world.snapshot());
  EXPECT_EQ(run(world, 8), run(restored, 8));
  EXPECT_EQ(world.hash(), restored.hash());
  for (const BodyDef& start : bodies) {
    if (start.kind != Kind::Dynamic || start.sensor || start.one_way) continue;
    ASSERT_TRUE(is_in_its_room(world, start)) << start.key;
  }
}

TEST(LargeWorlds, AHeapComesApartAndStallsNoBystander) {
  World world;
  for (Key key = 1; key <= 600; ++key) world.spawn({.key = key, .box = {0, 0, 16, 16}});
  const BodyId shot = world.spawn({.box = {1000, 0, 4, 4}, .velocity = {60'000, 0}});
  EXPECT_EQ(run(world, 60, EventType::Stalled), 0);
  EXPECT_EQ(world.body(shot).box.x, 61'000);
  for (Key key = 1; key <= 600; ++key) ASSERT_EQ(world.query_box(world.body(key).box).size(), 1U) << key;
}

TEST(LargeWorlds, ALongPushAlongALongRowCrushesNothing) {
  constexpr int count = 3000;
  World world;
  world.spawn({.kind = Kind::Kinematic, .box = {-8, 0, 8, 8}, .velocity = {600'000, 0}});
  for (int i = 0; i < count; ++i) world.spawn({.key = i + 1, .box = {i * 9.0, 0, 8, 8}});
  EXPECT_EQ(run(world, 1, EventType::Crushed), 0);
  for (int i = 0; i < count; ++i) ASSERT_EQ(world.body(i + 1).box.x, 10'000 + i * 8);
}

TEST(LargeWorlds, ALongPushStopsAtAWallThatOnlyAHinderBodyMeets) {
  World world;
  world.spawn({.kind = Kind::Kinematic, .box = {-8, 0, 8, 8}, .velocity = {60'000, 0}});
  const BodyId tall = world.spawn({.box = {0, -4, 8, 12}});
  for (int i = 1; i < 9; ++i) world.spawn({.box = {i * 8.0, 0, 8, 8}});
  world.spawn(wall({500, -10, 1, 8}));
  world.step();
  EXPECT_EQ(world.body(tall).box.x, 492);
}

}  // namespace tickcheck::reference
