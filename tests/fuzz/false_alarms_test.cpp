// The mutator makes worlds that no generator does, and the judges must be fair on those too.
#include <gtest/gtest.h>

#include "correct_engines/correct_engines.hpp"
#include "generate/conform.hpp"
#include "properties/engines/verdicts/verdicts.hpp"
#include "targets/targets.hpp"

namespace tickcheck::fuzz {
namespace {

void expect_no_alarm_on_mutations(int cases) {
  for (const std::string& name : correct::engine_names()) {
    const auto engine = correct::make_engine(name);
    const auto target = make_worlds_target({*engine, engine->greeting(), sketch::properties_held_by(*engine)});
    Dice dice(1);
    Guide guide;
    std::string input;
    int exercised = 0;
    for (int i = 0; i < cases; ++i) {
      input = i % 10 == 9 ? target->cross(input, *target->mutate("", dice), dice) : *target->mutate(input, dice);
      const Outcome outcome = target->attempt_loaded(input, guide);
      ASSERT_FALSE(outcome.finding) << name << ": " << outcome.finding->violation.message << '\n'
                                    << target->store(input);
      exercised += outcome.status == CaseStatus::Exercised ? 1 : 0;
    }
    EXPECT_GT(exercised, cases / 3) << name;
  }
}

TEST(MutatedWorlds, RaiseNoAlarmOnACorrectEngine) { expect_no_alarm_on_mutations(200); }
TEST(FullMutatedWorlds, RaiseNoAlarmOnACorrectEngine) { expect_no_alarm_on_mutations(20'000); }

TEST(MutatedWorlds, HaveNoTeleportsThatArePressedInAnotherOrderThanTheyAreListed) {
  const Greeting engine = correct::make_engine("x-then-y")->greeting();
  Scenario world{.bodies = {{.id = 1, .box = {{0, 0}, {10, 10}}}},
                 .inputs = {{0, 1, 1, Action::Teleport}, {0, 2, 1, Action::Teleport, {5, 0}}},
                 .frames_ms = std::vector<double>{10, 10}};
  EXPECT_TRUE(is_fair_case(world, engine));
  std::ranges::reverse(world.inputs);
  EXPECT_FALSE(is_fair_case(world, engine));
}

TEST(MutatedWorlds, HaveNoRaceBetweenAPressAndATickInput) {
  const Greeting engine = correct::make_engine("x-then-y")->greeting();
  const Body body{.id = 1, .box = {{0, 0}, {10, 10}}};
  for (Scenario race :
       {Scenario{.inputs = {{0, 1, 1, Action::Spawn, {}, body}, {1, 0, 1, Action::Kill}}},
        Scenario{.bodies = {body}, .inputs = {{0, 1, 1, Action::Teleport}, {1, 0, 1, Action::Teleport, {5, 0}}}}}) {
    race.frames_ms = std::vector<double>{20};
    EXPECT_FALSE(is_fair_case(race, engine));
    ASSERT_TRUE(conform(race, engine));
    EXPECT_EQ(race.inputs.front().tick, 1);
  }
}

}  // namespace
}  // namespace tickcheck::fuzz
