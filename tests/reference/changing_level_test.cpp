// The index, the hash and the history each follow the changes to a level. A world that is restored from bytes has none
// of that, and so is their oracle.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "reference/scenes.hpp"
#include "tickcheck/reference/history.hpp"

namespace tickcheck::reference {
namespace {

class ChangingLevel {
 public:
  explicit ChangingLevel(unsigned seed) : random_(seed) {
    for (unsigned left = below(400); left > 0; --left) spawn(Kind::Static);
    for (int left = 6; left > 0; --left) spawn(Kind::Dynamic);
  }

  void play() {
    for (unsigned left = below(4); left > 0; --left) change();
    if (below(8) != 0) keep();
    if (below(6) == 0) rewind();
    World fresh;
    fresh.restore(world_.snapshot());
    ASSERT_EQ(fresh.snapshot(), world_.snapshot());
    if (below(2) == 0) {
      ASSERT_EQ(fresh.hash(), world_.hash());
    }
    ASSERT_FALSE(first_difference(fresh, world_));
    fresh.step();
    world_.step();
    ASSERT_EQ(fresh.snapshot(), world_.snapshot());
  }

 private:
  unsigned below(std::size_t end) { return static_cast<unsigned>(random_() % end); }
  Vec2 place() { return {8.0 * below(40), 8.0 * below(30)}; }

  void spawn(Kind kind) {
    const Vec2 at = place();
    const BodyId id = world_.spawn({.key = below(2) == 0 ? ++last_key_ : 0,
                                    .kind = kind,
                                    .box = {at.x, at.y, 8, 8},
                                    .velocity = {20.0 * below(9) - 80, 0},
                                    .sensor = below(20) == 0,
                                    .hp = 2,
                                    .damage = kind == Kind::Static ? 0.0 : 1.0});
    EXPECT_TRUE(given_.insert(id).second);
  }

  void change() {
    const std::vector<BodyId> ids = below(3) == 0 ? world_.movers() : world_.bodies();
    if (ids.empty()) return spawn(Kind::Dynamic);
    const BodyId id = ids[below(ids.size())];
    const std::vector<std::function<void()>> changes{
        [&] { world_.kill(id); },
        [&] { spawn(static_cast<Kind>(below(3))); },
        [&] { world_.teleport(id, place()); },
        [&] { world_.set_hp(id, below(2)); },
        [&] { world_.set_kind(id, static_cast<Kind>(below(3))); },
        [&] { world_.set_size(id, {4.0 + below(8), 8}); },
        [&] { world_.set_character(id, Character{}); },
        [&] { world_.set_ai(id, Ai{.target = last_key_}); },
        [&] { world_.set_sensor(id, below(2) == 0); },
        [&] { world_.drop_through(id); },
        [&] {
          for (std::size_t left = below(20) == 0 ? ids.size() : 0; left > 0; --left)
            world_.kill(ids[below(ids.size())]);
        },
    };
    changes[below(changes.size())]();
  }

  // Two histories of one world must not confuse each other.
  void keep() {
    const unsigned which = below(5) / 4;
    histories_[which].keep(world_);
    kept_[which].erase(kept_[which].lower_bound(world_.tick()), kept_[which].end());
    kept_[which][world_.tick()] = world_.snapshot();
  }

  void rewind() {
    const unsigned which = below(5) / 4;
    if (!histories_[which].rewind(world_, world_.tick() - below(6))) return;
    ASSERT_EQ(world_.snapshot(), kept_[which].at(world_.tick()));
    World other = world_of({}, {wall({0, 0, 1, 1})});
    histories_[which].rewind(other, world_.tick());
    ASSERT_EQ(other.snapshot(), world_.snapshot());
  }

  std::mt19937 random_;
  World world_{{.gravity = {0, 900}}};
  std::array<History, 2> histories_{History(8), History(3)};
  std::array<std::map<std::int64_t, Bytes>, 2> kept_;
  std::set<BodyId> given_;
  Key last_key_ = 0;
};

void play_changing_levels(unsigned seeds) {
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    ChangingLevel level(seed);
    for (int tick = 0; tick < 120; ++tick)
      ASSERT_NO_FATAL_FAILURE(level.play()) << "seed " << seed << ", tick " << tick;
  }
}

}  // namespace

TEST(ChangingLevels, PlayAsIfEachTickWereLoadedAfresh) { play_changing_levels(20); }
TEST(FullChangingLevels, PlayAsIfEachTickWereLoadedAfresh) { play_changing_levels(600); }

TEST(ChangingLevels, TheHashKnowsTheOrderOfTheStatics) {
  const auto hash_of = [](double first, double second) {
    World world;
    for (const double x : {first, second}) {
      world.spawn(wall({x, 0, 1, 1}));
      world.step();
    }
    return world.hash();
  };
  EXPECT_NE(hash_of(0, 5), hash_of(5, 0));
}

}  // namespace tickcheck::reference
