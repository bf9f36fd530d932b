#include "tickcheck/reference_game.hpp"

#include <gmock/gmock.h>

#include "tickcheck/check.hpp"

namespace tickcheck {
namespace {

Verdict verdict_of(const ReferenceGame& game, const char* property) {
  return check(*find_property(property), *make_engine(game), {.cases = 60}).verdict;
}

TEST(ReferenceGame, PassesWithAHarmlessSystemAndCallsItsHooksInEveryTick) {
  int systems = 0;
  int befores = 0;
  int afters = 0;
  const ReferenceGame game{
      .set_up =
          [&](reference::World& world) {
            world.add_system(
                {.name = "count", .stage = reference::Stage::Logic, .each = [&](auto&, auto) { ++systems; }});
          },
      .before_tick = [&](reference::Game&) { EXPECT_EQ(befores++, afters); },
      .after_tick = [&](reference::Game&) { ++afters; }};
  make_engine(game)->run({.bodies = {{.id = 1, .box = {{0, 0}, {4, 4}}}}, .ticks = 5});
  EXPECT_EQ(systems, 5);
  EXPECT_EQ(afters, 5);
  EXPECT_EQ(verdict_of(game, "no-tunneling"), Verdict::Pass);
}

TEST(ReferenceGame, FailsForStateThatOutlivesAWorld) {
  int ticks = 0;
  const ReferenceGame game{.before_tick = [&](reference::Game& running) {
    if (++ticks % 101 != 0) return;
    for (const reference::BodyId id : running.world().movers()) running.submit(reference::Input::impulse(id, {1, 0}));
  }};
  EXPECT_EQ(verdict_of(game, "determinism"), Verdict::Fail);
}

TEST(ReferenceGame, GreetsByItsSettingsAndItsAmendments) {
  const ReferenceGame game{.name = "moth",
                           .settings = {.world = {.collision = reference::Collision::Substep}},
                           .amend_greeting = [](Greeting& greeting) { greeting.limits.max_coordinate = 900; }};
  const Greeting greeting = make_engine(game)->greeting();
  EXPECT_EQ(greeting.name, "moth");
  EXPECT_EQ(greeting.limits.min_size, 1);
  EXPECT_EQ(greeting.limits.max_coordinate, 900);
}

}  // namespace
}  // namespace tickcheck
