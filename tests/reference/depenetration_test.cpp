#include <random>

#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

World buried_in_tiles(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](unsigned count) { return static_cast<double>(random() % count); };
  World world({.gravity = {0, seed % 2 * 900.0}});
  world.spawn(wall({-500, 96, 1000, 16}));
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 6; ++column) {
      if (below(3) != 0) world.spawn(wall({column * 16.0, row * 16.0, 16, 16}));
    }
  }
  for (unsigned i = 0; i <= seed % 3; ++i)
    world.spawn({.box = {10 + below(60), below(60), 4 + below(30), 4 + below(30)}});
  return world;
}

}  // namespace

TEST(Depenetration, BodiesBuriedInTilesComeToRest) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    World world = buried_in_tiles(seed);
    run(world, 90);
    for (const BodyId id : world.movers())
      ASSERT_EQ(world.body(id).box.position(), world.body(id).previous_position) << seed;
  }
}

TEST(Depenetration, ABodyLeavesAFloorOfTilesAsItDoesASlab) {
  for (int x = 8; x < 40; ++x) {
    World world;
    for (int i = 0; i < 4; ++i) world.spawn(wall({i * 16.0, 0, 16, 16}));
    const BodyId body = world.spawn({.box = {x * 1.0, -3, 6, 8}});
    world.step();
    EXPECT_EQ(world.body(body).box, (Box{x * 1.0, -8, 6, 8}));
  }
}

TEST(Depenetration, ABodyLeavesACornerOfTilesOnBothAxes) {
  World world;
  for (int i = 0; i < 4; ++i) world.spawn(wall({i * 16.0, 0, 16, 16}));
  for (int i = 1; i < 4; ++i) world.spawn(wall({0, i * -16.0, 16, 16}));
  const BodyId body = world.spawn({.box = {13, -14, 10, 16}});
  run(world, 2);
  EXPECT_EQ(world.body(body).box, (Box{16, -16, 10, 16}));
}

}  // namespace tickcheck::reference
