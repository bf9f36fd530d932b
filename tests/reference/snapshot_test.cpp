#include <fstream>
#include <iterator>

#include "reference/scenes.hpp"
#include "snapshot/words.hpp"

namespace tickcheck::reference {
namespace {

// A box with key 2 slides on a floor at 60 px/s. One tick has run, and an impulse of 60 px/s is queued.
Bytes committed_snapshot(int version = 1) {
  std::ifstream file(PROJECT_FOLDER "/tests/reference/version_" + std::to_string(version) + ".snapshot",
                     std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

Bytes with_word(const Bytes& good, std::size_t index, std::int64_t value) {
  core::WordReader in(good);
  core::WordWriter out(0);
  for (std::size_t i = 0; i + 1 < good.size() / core::word_size; ++i) {
    const auto word = static_cast<std::int64_t>(in.word());
    out.whole(i == index ? value : word);
  }
  return core::seal({out.finish()});
}

}  // namespace

TEST(Snapshot, OpensVersion1) {
  World world;
  world.restore(committed_snapshot());
  EXPECT_EQ(run(world, 1, EventType::Contact), 0);
  EXPECT_EQ(world.body(world.find(2)).box, (Box{3, 0, 10, 10}));
}

// It has a character on a ledge, with a drop and the spawn of another character queued.
TEST(Snapshot, OpensVersion2) {
  World world;
  world.restore(committed_snapshot(2));
  EXPECT_EQ(world.def().friction_rule, FrictionRule::Lesser);
  EXPECT_EQ(world.ground(world.find(1)), world.find(2));
  run(world, 5);
  EXPECT_GT(world.body(1).box.y, 1);
  EXPECT_EQ(world.definition(world.find(3)).character, (Character{1, 2, 3}));
}

TEST(Snapshot, WithARightChecksumIsRefusedOrSafeToStep) {
  const Bytes good = committed_snapshot(2);
  int refused = 0;
  for (std::size_t index = 0; index + 1 < good.size() / core::word_size; ++index) {
    for (const std::int64_t value : std::initializer_list<std::int64_t>{-1, 0, 1, 2, 1LL << 56, INT64_MAX}) {
      World world;
      try {
        world.restore(with_word(good, index, value));
        run(world, 2);
      } catch (const BadSnapshot&) {
        ++refused;
        EXPECT_EQ(world.hash(), World().hash());
      }
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(Snapshot, KeepsTheGamesStateAndNamesADifference) {
  World world;
  Bytes score{std::byte{7}};
  world.add_state({"score", [&] { return score; }, [&](auto saved) { score.assign(saved.begin(), saved.end()); }});
  world.spawn({.key = 3, .box = {10, 0, 1, 1}});
  const Bytes saved = world.snapshot();
  score.clear();
  world.restore(saved);
  EXPECT_EQ(score, Bytes{std::byte{7}});
  World other;
  other.spawn({.key = 3, .box = {10.5, 0, 1, 1}});
  EXPECT_EQ(to_string(*first_difference(world, other)),
            "tick 0, body 3: position.x is 10 in one world and 10.5 in the other");
}

}  // namespace tickcheck::reference
