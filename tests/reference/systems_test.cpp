#include "reference/scenes.hpp"

namespace tickcheck::reference {

TEST(Systems, MayKillAndSpawnAndPassOverTheDead) {
  World world;
  for (Key key = 1; key <= 3; ++key) world.spawn({.key = key, .box = {0, 10 * static_cast<double>(key), 1, 1}});
  std::vector<Key> visited;
  world.add_system({.name = "duel", .stage = Stage::Collision, .each = [&](World& inside, BodyId id) {
                      visited.push_back(inside.body(id).key);
                      if (inside.kill(inside.find(2))) inside.spawn({.key = 4, .box = {50, 0, 1, 1}});
                    }});
  EXPECT_EQ(run(world, 2, EventType::Died), 1);
  EXPECT_EQ(visited, (std::vector<Key>{1, 3, 1, 3, 4}));
}

TEST(Systems, InputsActInOrderAcrossKillsAndSpawns) {
  World world;
  world.spawn({.key = 1, .box = {0, 0, 1, 1}});
  for (int life = 0; life < 3; ++life) {
    world.submit(Input::kill(Key{1}));
    world.submit(Input::kill(Key{1}));
    world.submit(Input::impulse(Key{1}, {1000, 0}));
    world.submit(Input::spawn({.key = 1, .box = {0, 0, 1, 1}}));
    for (int i = 0; i < 70; ++i) world.submit(Input::impulse(Key{1}, {1, 0}));
  }
  EXPECT_EQ(run(world, 1, EventType::Died), 3);
  EXPECT_EQ(world.body(1).velocity.x, 70);
}

TEST(Systems, TwoBodiesKillEachOther) {
  World world;
  world.spawn({.box = {0, 0, 4, 4}, .velocity = {600, 0}, .hp = 1, .damage = 1});
  world.spawn({.box = {8, 0, 4, 4}, .hp = 1, .damage = 1});
  EXPECT_EQ(run(world, 1, EventType::Died), 2);
}

TEST(Systems, TheAnimationFollowsTheAiInTheSameTick) {
  World world;
  world.spawn({.key = 1, .box = {100, 0, 4, 4}});
  const BodyId hunter = world.spawn({.box = {0, 0, 4, 4}, .ai = Ai{.target = 1, .speed = 60}});
  world.step();
  EXPECT_EQ(world.body(hunter).animation->clip, AiState::Chase);
  run(world, 100);
  EXPECT_EQ(world.body(hunter).animation->clip, AiState::Attack);
  EXPECT_EQ(world.body(hunter).box.x, 80);
}

TEST(Systems, AThinSensorReportsAFastBody) {
  World world;
  world.spawn({.kind = Kind::Static, .box = {20, -10, 2, 24}, .sensor = true});
  world.spawn({.box = {0, 0, 4, 4}, .velocity = {1e6, 0}});
  world.step();
  ASSERT_EQ(world.events().size(), 2U);
  EXPECT_EQ(world.events()[0].type, EventType::Enter);
  EXPECT_EQ(world.events()[1].type, EventType::Exit);
}

}  // namespace tickcheck::reference
