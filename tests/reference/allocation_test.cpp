#include <atomic>
#include <cstdlib>
#include <new>

#include "reference/scenes.hpp"
#include "tickcheck/reference/history.hpp"

namespace {
std::atomic<long> allocations = 0;
std::atomic<std::size_t> allocated_bytes = 0;
}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  allocated_bytes += size;
  return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace tickcheck::reference {

TEST(Allocation, NoneInASteadyStep) {
  const long at_first = allocations;
  World world({.gravity = {0, 980}});
  world.spawn({.kind = Kind::Kinematic, .box = {0, 100, 400, 4}, .velocity = {0, -30}});
  for (int i = 0; i < 200; ++i) {
    const int row = i / 20;
    world.spawn({.box = {i % 20 * 20.0, row * 10.0, 10, 10}, .friction = 0.5});
  }
  run(world, 30);
  const long warm = allocations;
  run(world, 30);
  EXPECT_GT(warm, at_first);
  EXPECT_EQ(allocations, warm);
}

TEST(Allocation, NoneInASteadyPush) {
  World world({.gravity = {0, 980}});
  world.spawn(wall({-100, 0, 1000, 4}));
  world.spawn({.kind = Kind::Kinematic, .box = {-10, -9, 10, 8}, .velocity = {30, 0}});
  for (int i = 1; i <= 4; ++i) world.spawn({.box = {0, i * -10.0, 10, 10}, .restitution = 0.2, .friction = 0.5});
  run(world, 60);
  const long warm = allocations;
  run(world, 60);
  EXPECT_EQ(allocations, warm);
}

TEST(Allocation, NoneInASteadyStepOfALargeWorld) {
  World world({.gravity = {0, 980}});
  for (int i = 0; i < 5000; ++i) {
    const int row = i / 50;
    if (i % 50 == 0) world.spawn(wall({-1000, row * 100.0 + 10, 10'000, 4}));
    world.spawn({.box = {i % 50 * 40.0, row * 100.0, 10, 10}, .velocity = {120, 0}});
  }
  run(world, 40);
  const long warm = allocations;
  run(world, 40);
  EXPECT_EQ(allocations, warm);
}

TEST(Allocation, AHistoryHoldsALevelOnce) {
  World world;
  for (int i = 0; i < 5000; ++i) world.spawn(wall({i * 8.0, 20, 8, 8}));
  world.step();
  History history(50);
  history.keep(world);
  const std::size_t before = allocated_bytes;
  for (int tick = 0; tick < 50; ++tick) {
    world.step();
    history.keep(world);
  }
  EXPECT_LT(allocated_bytes - before, 100'000U);
}

}  // namespace tickcheck::reference
