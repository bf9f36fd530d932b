#include "tickcheck/reference/history.hpp"

#include <functional>
#include <set>

#include "reference/scenes.hpp"

namespace tickcheck::reference {

// The ticks of a history share their statics, so it must notice every way in which one can change.
TEST(History, GivesBackEachTickWhateverBefellTheStatics) {
  World world;
  const BodyId door = world.spawn({.kind = Kind::Static, .box = {10, 0, 4, 4}, .hp = 5});
  const std::vector<std::function<void()>> changes{
      [&] { world.spawn({.box = {0, 0, 4, 4}, .velocity = {600, 0}, .damage = 1}); },
      [&] { world.set_hp(door, 9); },
      [&] { world.set_tag(door, 3); },
      [&] { world.set_layers(door, 2, 2); },
      [&] { world.set_ai(door, Ai{}); },
      [&] { world.teleport(door, {50, 50}); },
      [&] { world.spawn(wall({90, 90, 1, 1})); },
      [&] { world.kill(door); },
  };
  History history(100);
  std::vector<Bytes> expected;
  for (const auto& change : changes) {
    for (int tick = 0; tick < 3; ++tick) {
      if (tick == 1) change();
      history.keep(world);
      expected.push_back(world.snapshot());
      world.step();
    }
  }
  for (auto tick = std::ssize(expected); tick-- > 0;) {
    ASSERT_TRUE(history.rewind(world, tick));
    EXPECT_EQ(world.snapshot(), expected[tick]) << tick;
  }
}

TEST(History, AnIdFromARewoundTickNamesNoOtherBody) {
  World world;
  const BodyId old = world.spawn({.box = {0, 0, 4, 4}});
  History history(10);
  history.keep(world);
  std::set<BodyId> given{old};
  for (int replay = 0; replay < 3; ++replay) {
    for (int tick = 0; tick < 4; ++tick) {
      EXPECT_TRUE(given.insert(world.spawn({.box = {20, tick * 10.0, 4, 4}})).second);
      if (tick == replay) world.kill(old);
      world.step();
    }
    history.rewind(world, 0);
    for (const BodyId id : given) EXPECT_EQ(world.alive(id), id == old);
  }
}

TEST(History, AnIdComesBackWithItsBody) {
  World world;
  const Bytes empty = world.snapshot();
  const BodyId first = world.spawn({.key = 1, .box = {0, 0, 4, 4}});
  const Bytes with_first = world.snapshot();
  world.restore(empty);
  const BodyId second = world.spawn({.key = 2, .box = {0, 0, 4, 4}});
  EXPECT_FALSE(world.alive(first));
  world.restore(with_first);
  EXPECT_EQ(world.body(first).key, 1);
  EXPECT_FALSE(world.alive(second));
}

TEST(History, SeesAWallsWounds) {
  World world;
  const BodyId door = world.spawn({.kind = Kind::Static, .box = {10, 0, 4, 4}, .hp = 5});
  world.spawn({.box = {0, 0, 4, 4}, .velocity = {60, 0}, .damage = 1});
  History history(20);
  for (int tick = 0; tick < 10; ++tick) {
    world.step();
    history.keep(world);
  }
  history.rewind(world, 9);
  EXPECT_EQ(world.body(door).hp, 4);
  history.rewind(world, 2);
  EXPECT_EQ(world.body(door).hp, 5);
}

}  // namespace tickcheck::reference
