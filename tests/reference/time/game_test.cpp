#include "tickcheck/reference/game.hpp"

#include <gmock/gmock.h>

#include <random>
#include <stdexcept>

namespace tickcheck::reference {
namespace {

using namespace std::chrono_literals;

// At 100 Hz, body 1 moves one pixel a tick.
Game runner_game(GameDef def = {}) {
  def.world.tick_hz = 100;
  Game game(def);
  game.world().spawn({.key = 1, .box = {0, 0, 4, 4}, .velocity = {100, 0}});
  return game;
}

BodyState runner_of(const Game& game) { return game.world().body(game.world().find(1)); }
double drawn_x(const Game& game, Key key = 1) { return game.drawn(game.world().find(key)).x; }

TEST(Game, RunsTheTicksThatAreDue) {
  Game game = runner_game();
  EXPECT_EQ(game.frame(35ms).steps, 3);
  EXPECT_EQ(game.world().tick(), 3);
  EXPECT_NEAR(runner_of(game).box.x, 3, 1e-6);
}

TEST(Game, PacesItselfOnAClock) {
  Game game = runner_game({.loop = {.refresh_hz = 25}});
  ManualClock clock;
  while (clock.now() < 1s) game.frame(clock);
  EXPECT_EQ(game.world().tick(), 100);
}

TEST(Game, AVariableStepIsAsLongAsItsFrame) {
  Game game = runner_game({.loop = {.policy = loop_policy("variable-step"), .max_frame_ms = 1e6}});
  game.frame(0ms);
  game.frame(35ms);
  EXPECT_EQ(game.world().tick(), 2);
  EXPECT_NEAR(drawn_x(game), 3.5, 1e-6);
  game.frame(10min);
  EXPECT_EQ(game.world().step_seconds(), limits::max_step_seconds);
}

TEST(Game, AnInputActsOnceInFramesOfNoStepsAndOfMany) {
  Game game = runner_game();
  game.submit(Input::impulse(Key{1}, {10, 0}));
  game.frame(1ms);
  game.frame(1ms);
  EXPECT_EQ(runner_of(game).velocity.x, 100);
  game.frame(100ms);
  EXPECT_EQ(runner_of(game).velocity.x, 110);
}

TEST(Game, EachPressOfAButtonReachesOneTick) {
  Game game = runner_game();
  Button button;
  int taken = 0;
  game.before_tick([&](Game&) { taken += button.take_press() ? 1 : 0; });
  std::mt19937 random(3);
  int pressed = 0;
  for (int frame = 0; frame < 2000; ++frame) {
    const bool down = random() % 2 == 0;
    pressed += down && !button.held() ? 1 : 0;
    button.sample(down);
    game.frame(random() % 8 == 0 ? 60ms : 1ms);
  }
  game.frame(250ms);
  EXPECT_GT(pressed, 400);
  EXPECT_EQ(taken, pressed);
}

TEST(Game, TheEventsOfEveryTickOfALongFrameAreSeen) {
  Game game = runner_game();
  game.world().spawn({.kind = Kind::Static, .box = {6, 0, 1, 4}, .sensor = true});
  std::vector<EventType> seen;
  game.after_tick([&](Game& ticked) {
    for (const Event& event : ticked.world().events()) seen.push_back(event.type);
  });
  game.frame(200ms);
  EXPECT_THAT(seen, testing::ElementsAre(EventType::Enter, EventType::Exit));
}

TEST(Game, RefusesAFrameInsideATickAndGoesOnAfterwards) {
  Game game = runner_game();
  game.after_tick([](Game& ticked) { ticked.frame(10ms); });
  EXPECT_THROW(game.step(), std::logic_error);
  game.after_tick({});
  EXPECT_EQ(game.frame(10ms).steps, 1);
}

TEST(Drawing, LiesBetweenTheLastTwoTicksOrPastTheLast) {
  Game between = runner_game();
  Game past = runner_game({.drawing = Drawing::Extrapolate});
  between.frame(32500us);
  past.frame(32500us);
  EXPECT_NEAR(drawn_x(between), 2.25, 1e-6);
  EXPECT_NEAR(drawn_x(past), 3.25, 1e-6);
}

TEST(Drawing, SmearsNoTeleportAndNoSpawn) {
  for (const Drawing drawing : {Drawing::Interpolate, Drawing::Extrapolate}) {
    Game game = runner_game({.drawing = drawing});
    game.frame(10ms);
    game.submit(Input::teleport(Key{1}, {500, 0}));
    game.submit(Input::spawn({.key = 2, .box = {-300, 0, 4, 4}}));
    game.frame(15ms);
    EXPECT_NEAR(drawn_x(game), 501, 0.51);
    EXPECT_EQ(drawn_x(game, 2), -300);
    game.world().teleport(game.world().find(1), {900, 0});
    EXPECT_EQ(drawn_x(game), 900);
  }
}

TEST(Rewinding, GoesBackAndPlaysTheSameAgain) {
  Game game = runner_game({.world = {.gravity = {0, 980}}, .history_ticks = 20});
  game.frame(100ms);
  const std::uint64_t at_ten = game.world().hash();
  EXPECT_EQ(game.rewind(4), 4);
  EXPECT_EQ(game.world().tick(), 6);
  game.frame(40ms);
  EXPECT_EQ(game.world().hash(), at_ten);
  EXPECT_EQ(game.rewind(INT64_MAX), 10);
  EXPECT_EQ(runner_of(game).box.x, 0);
}

TEST(Rewinding, ReachesNoFurtherThanTheHistory) {
  Game game = runner_game({.history_ticks = 5});
  EXPECT_EQ(game.rewind(1), 0);
  game.frame(200ms);
  EXPECT_EQ(game.rewind(-3), 0);
  EXPECT_EQ(game.rewind(100), 5);
  EXPECT_EQ(game.rewind(1), 0);
  EXPECT_EQ(runner_game().rewind(1), 0);
}

TEST(Rewinding, BringsTheDeadBackUnderTheirIds) {
  Game game = runner_game({.history_ticks = 5});
  const BodyId runner = game.world().find(1);
  game.step();
  game.submit(Input::kill(runner));
  game.step();
  game.rewind(1);
  game.step();
  EXPECT_TRUE(game.world().alive(runner));
}

}  // namespace
}  // namespace tickcheck::reference
