#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <string>

#include "tickcheck/reference/game.hpp"

namespace tickcheck::reference {
namespace {

using namespace std::chrono_literals;

Game game_in_mid_tick() {
  Game game({.world = {.tick_hz = 62.5, .gravity = {0, 980}}});
  game.world().spawn({.key = 1, .kind = Kind::Static, .box = {-50, 20, 100, 5}});
  game.world().spawn({.key = 2, .box = {0, 0, 4, 4}, .velocity = {30, 0}, .restitution = 0.5});
  game.frame(100ms);
  game.loop().set_time_scale(0.5);
  game.submit(Input::impulse(Key{2}, {5, 0}));
  return game;
}

void expect_same_future(Game& first, Game& second) {
  for (int frame = 0; frame < 100; ++frame) {
    ASSERT_EQ(first.frame(7ms).steps, second.frame(7ms).steps) << frame;
    ASSERT_EQ(first.loop().alpha(), second.loop().alpha()) << frame;
    ASSERT_EQ(first.world().hash(), second.world().hash()) << frame;
  }
}

TEST(GameSnapshot, RestoresTheClockAndTheWorldIntoAFreshGame) {
  Game saved = game_in_mid_tick();
  Game fresh;
  fresh.restore(saved.snapshot());
  EXPECT_EQ(fresh.loop().alpha(), 0.25);
  EXPECT_EQ(fresh.snapshot(), saved.snapshot());
  expect_same_future(saved, fresh);
}

TEST(GameSnapshot, HoldsThePause) {
  Game saved;
  saved.loop().single_step();
  Game fresh;
  fresh.restore(saved.snapshot());
  EXPECT_EQ(fresh.frame(1s).steps, 1);
  EXPECT_TRUE(fresh.loop().paused());
}

TEST(GameSnapshot, ADebtIsKeptOnlyByThePolicyThatRanItUp) {
  const GameDef lockstep{.loop = {.policy = loop_policy("lockstep")}};
  Game saved(lockstep);
  saved.frame(10s);
  Game same(lockstep);
  Game other;
  same.restore(saved.snapshot());
  other.restore(saved.snapshot());
  EXPECT_EQ(same.frame(0ms).steps, 16);
  EXPECT_EQ(other.frame(0ms).steps, 0);
}

TEST(GameSnapshot, AnyDamageIsRefusedAndChangesNothing) {
  const Bytes good = game_in_mid_tick().snapshot();
  Game game;
  game.world().spawn({.box = {1, 2, 3, 4}});
  game.frame(25ms);
  const Bytes before = game.snapshot();
  for (std::size_t at = 0; at < good.size(); ++at) {
    Bytes flipped = good;
    flipped[at] ^= static_cast<std::byte>(1U << (at % 8));
    EXPECT_THROW(game.restore(flipped), BadSnapshot) << at;
    EXPECT_THROW(game.restore(std::span(good).first(at)), BadSnapshot) << at;
  }
  EXPECT_THROW(game.restore(game.world().snapshot()), BadSnapshot);
  EXPECT_EQ(game.snapshot(), before);
}

TEST(GameSnapshot, ANewerVersionIsNamed) {
  Bytes newer = Game().snapshot();
  newer[8] = std::byte{2};
  EXPECT_THAT([&] { Game().restore(newer); }, testing::ThrowsMessage<BadSnapshot>(testing::HasSubstr("version 2")));
}

TEST(GameSnapshot, RestoringForgetsTheHistory) {
  Game game({.history_ticks = 10});
  game.frame(100ms);
  game.restore(game_in_mid_tick().snapshot());
  EXPECT_EQ(game.rewind(2), 0);
}

// The file holds the loop's part. The world's part has a version, and a test, of its own.
TEST(GameSnapshot, OpensVersionOne) {
  std::ifstream file(PROJECT_FOLDER "/tests/reference/time/loop_state_v1.bin", std::ios::binary);
  std::string text(std::istreambuf_iterator<char>(file), {});
  Game saved = game_in_mid_tick();
  for (const std::byte byte : saved.world().snapshot()) text.push_back(static_cast<char>(byte));
  Game fresh;
  fresh.restore(std::as_bytes(std::span(text)));
  expect_same_future(saved, fresh);
}

}  // namespace
}  // namespace tickcheck::reference
