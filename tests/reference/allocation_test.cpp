#include <cstdlib>
#include <new>

#include "reference/scenes.hpp"

namespace {
long allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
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

}  // namespace tickcheck::reference
