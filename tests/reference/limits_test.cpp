#include <random>

#include "reference/scenes.hpp"

namespace tickcheck::reference {

// Under the sanitizers, this also shows that nothing overflows.
TEST(Limits, ExtremeWorldsStayValid) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&](std::initializer_list<double> values) { return values.begin()[random() % values.size()]; };
    const auto both = [&](double most) { return Vec2{any({-most, 0, 1, most}), any({-most, 0, 1, most})}; };
    World world({.tick_hz = any({limits::min_tick_hz, 60, limits::max_tick_hz}),
                 .gravity = both(limits::max_gravity),
                 .collision = static_cast<Collision>(seed % 20 < 3 ? seed % 20 : 0)});
    for (Key key = 1; key <= 10; ++key) {
      const Vec2 at = both(limits::max_coordinate);
      world.spawn({.key = key,
                   .kind = static_cast<Kind>(random() % 5 % 3),
                   .box = {at.x, at.y, any({limits::min_size, 1, limits::max_size}), any({1, limits::max_size})},
                   .velocity = both(limits::max_speed),
                   .mass = any({limits::min_mass, limits::max_mass}),
                   .restitution = any({0, 1}),
                   .friction = any({0, limits::max_friction}),
                   .drag = any({0, 0, limits::max_drag}),
                   .ai = Ai{key % 3, limits::max_sight, 0, limits::max_speed},
                   .time_rate = any({0, 1e-9, 1, limits::max_time_rate})});
    }
    run(world, 6);
    World copy;
    copy.restore(world.snapshot());
    ASSERT_EQ(copy.hash(), world.hash()) << seed;
  }
}

TEST(Limits, AViolentStepStallsBodies) {
  World world;
  for (int i = 0; i < 1000; ++i) {
    const int row = i / 32;
    world.spawn({.box = {i % 32 * 20.0, row * 20.0, 4, 4}, .velocity = {i % 2 * 2e6 - 1e6, i % 3 * 1e6 - 1e6}});
  }
  EXPECT_GT(run(world, 1, EventType::Stalled), 0);
}

}  // namespace tickcheck::reference
