#include <gtest/gtest.h>

#include "platformer/rules.hpp"
#include "tickcheck/recording.hpp"

namespace platformer {
namespace {

class Playing : public testing::Test {
 protected:
  tc::World& world() { return game_.game().world(); }
  tc::BodyState body(tc::Key key) { return world().body(world().find(key)); }

  template <typename Done>
  void play_until(Done done) {
    for (int frame = 0; frame < 2000 && !done(); ++frame) game_.game().frame(tc::Milliseconds(7 + frame % 3 * 5));
    ASSERT_TRUE(done()) << "the player is at " << body(key::player).box.x << ", " << body(key::player).box.y;
  }

  void play_ticks(int ticks) {
    const std::int64_t end = world().tick() + ticks;
    play_until([&] { return world().tick() >= end; });
  }

  void run_to(double x) {
    const bool right = x > body(key::player).box.x;
    tc::Button& button = right ? game_.controls().right : game_.controls().left;
    button.sample(true);
    play_until([&] { return (body(key::player).box.x >= x) == right; });
    button.sample(false);
  }

  static void tap(tc::Button& button) {
    button.sample(true);
    button.sample(false);
  }

  void fire(int shots) {
    for (int shot = 0; shot < shots; ++shot) {
      tap(game_.controls().fire);
      play_ticks(20);
    }
  }

  void jump_to(double x) {
    tap(game_.controls().jump);
    run_to(x);
    play_ticks(40);
  }

  Platformer game_;
};

TEST_F(Playing, ThePlatformerCanBeWonAndItsRecordingReplays) {
  run_to(200);
  fire(4);
  jump_to(260);
  jump_to(340);
  EXPECT_TRUE(world().find(key::door));
  run_to(660);
  EXPECT_FALSE(world().find(key::door));
  play_until([&] { return body(key::lift).box.y > lift_bottom; });
  run_to(730);
  play_until([&] { return body(key::player).box.y < lift_top - 40; });
  run_to(500);
  fire(2);
  run_to(140);
  fire(1);
  tap(game_.controls().jump);
  play_ticks(1);
  fire(1);
  play_ticks(40);
  run_to(50);
  EXPECT_TRUE(game_.won());
  EXPECT_EQ(body(key::player).hp, full_hp);
  EXPECT_TRUE(tickcheck::to_scenario(game_.game().recording()).faithful);
  game_.game().rewind(60);
  EXPECT_FALSE(game_.won());
}

TEST_F(Playing, LavaHurtsForAsLongAsItIsTouched) {
  world().teleport(world().find(key::player), {320, 408});
  play_ticks(30);
  EXPECT_NEAR(*body(key::player).hp, full_hp - 1, 0.04);
  play_until([&] { return game_.lost(); });
}

TEST_F(Playing, DownDropsThroughALedgeAndCrouchesOnTheFloor) {
  world().teleport(world().find(key::player), {200, 328});
  play_ticks(5);
  game_.controls().down.sample(true);
  play_ticks(25);
  EXPECT_EQ(body(key::player).box, (tc::Box{200, 424, 20, 16}));
}

TEST_F(Playing, AJumpBreaksTheBrickAbove) {
  world().teleport(world().find(key::player), {30, 408});
  play_ticks(2);
  jump_to(31);
  EXPECT_TRUE(world().query_point({40, 348}).empty());
}

}  // namespace
}  // namespace platformer
