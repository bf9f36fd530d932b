#include "targets/stretch.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "campaign/fuzz_finding.hpp"
#include "campaign/inputs.hpp"
#include "correct_engines/correct_engines.hpp"
#include "engines/builtin.hpp"
#include "generate/cases.hpp"
#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"
#include "properties/engines/verdicts/verdicts.hpp"
#include "targets/targets.hpp"

namespace tickcheck::fuzz {
namespace {

const Scenario shot_at_a_wall{.bodies = {{.id = 1, .box = {{0, 0}, {4, 4}}, .velocity = {6000, 0}},
                                         {.id = 2, .kind = Kind::Static, .box = {{50, -20}, {2, 40}}}},
                              .ticks = 2};

std::string stretched_shot(const std::string& stretch) {
  return format_world_input({"no-tunneling " + stretch, shot_at_a_wall});
}

TEST(StretchedWorlds, EachWayMostlyGivesAFairWorldOfItsSize) {
  const Greeting engine = builtin_catalog().make("reference")->greeting();
  for (const std::string_view way : stretch_ways()) {
    int large = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const Scenario small = generate_case({.seed = seed}, engine, {.frames_share = 0.3, .rewinds_share = 0.3});
      const std::optional<Scenario> world = stretched(small, {std::string(way), 200, seed}, engine);
      if (!world) continue;
      EXPECT_TRUE(is_fair_case(*world, engine)) << way;
      const int inputs = static_cast<int>(world->inputs.size());
      large += std::max({count_bodies(*world), inputs, last_tick(*world), duration(*world)}) >= 200 ? 1 : 0;
    }
    EXPECT_GE(large, 8) << way;
  }
}

TEST(StretchedWorlds, KeepToTheEnginesLimits) {
  Greeting engine = builtin_catalog().make("reference")->greeting();
  engine.limits.max_movers = 5;
  for (const std::string_view way : stretch_ways()) {
    const std::optional<Scenario> world = stretched(shot_at_a_wall, {std::string(way), 100, 1}, engine);
    ASSERT_TRUE(world) << way;
    EXPECT_LE(count_movers(*world), 5) << way;
  }
}

TEST(StretchedWorlds, ALabelThatIsNotWhollyAStretchNamesNoProperty) {
  EXPECT_EQ(parse_label("rollback rest 4096 7").stretch, (Stretch{"rest", 4096, 7}));
  EXPECT_EQ(format_label(parse_label("rollback rest 4096 7")), "rollback rest 4096 7");
  for (const char* line :
       {"rollback", "a rest 0 7", "a rest 999999999 7", "a nap 9 7", "a rest 9", "a rest 9 7 more"}) {
    EXPECT_EQ(parse_label(line).name, line);
    EXPECT_FALSE(parse_label(line).stretch) << line;
  }
}

// Correct, until a world has more bodies than it has room for.
class EngineWithACliff final : public Engine {
 public:
  Greeting greeting() const override { return correct_->greeting(); }
  Trace run(const Scenario& scenario) override {
    if (scenario.bodies.size() > 200) throw EngineFault(EngineFault::Cause::Hang, "no answer");
    return correct_->run(scenario);
  }

 private:
  std::unique_ptr<Engine> correct_ = builtin_catalog().make("mutant");
};

struct GuideWith final : Guide {
  explicit GuideWith(Allowance its) : given(its) {}
  Allowance allowance() const override { return given; }
  Allowance given;
};

Outcome attempt_with(Engine& engine, const std::string& input, Allowance allowance) {
  GuideWith guide(allowance);
  return make_worlds_target({engine, engine.greeting(), {find_property("no-tunneling")}})->attempt(input, guide);
}

TEST(StretchedWorlds, GrowOnlyAsFarAsTheirTimeAllows) {
  const auto engine = builtin_catalog().make("mutant");
  const Outcome hurried = attempt_with(*engine, stretched_shot("walls 1024 1"), {.seconds = 0});
  EXPECT_EQ(hurried.stored, stretched_shot("walls 64 1"));
  const Outcome whole = attempt_with(*engine, stretched_shot("walls 1024 1"), {.seconds = 1e9});
  EXPECT_EQ(whole.stored, stretched_shot("walls 1024 1"));
  EXPECT_GT(whole.extent.bodies, 1024);
}

TEST(StretchedWorlds, ATimeoutIsAHangOnlyIfASmallerWorldWasFarQuicker) {
  EngineWithACliff engine;
  const Outcome slow = attempt_with(engine, stretched_shot("walls 1024 1"), {.seconds = 1e9, .timeout_s = 1e-6});
  EXPECT_FALSE(slow.finding);
  EXPECT_EQ(slow.status, CaseStatus::Exercised);
  const Outcome hung = attempt_with(engine, stretched_shot("walls 1024 1"), {.seconds = 1e9, .timeout_s = 1e9});
  ASSERT_TRUE(hung.finding);
  EXPECT_EQ(hung.finding->violation.kind, "engine-hang");
}

TEST(StretchedWorlds, AFindingHoldsTheWorldAndNotItsRecipe) {
  const auto engine = builtin_catalog().make("mutant", {{"fault", "tree-holds-1024-walls"}});
  for (int seed = 1; seed < 10; ++seed) {
    const Outcome outcome =
        attempt_with(*engine, stretched_shot("walls 1024 " + std::to_string(seed)), {.seconds = 1e9});
    if (!outcome.finding) continue;
    EXPECT_GT(parse_world_input(outcome.stored)->scenario.bodies.size(), 1024U);
    EXPECT_TRUE(attempt_with(*engine, outcome.stored, {}).finding);
    return;
  }
  FAIL() << "no seed put the wall behind the others";
}

TEST(FullDeepFaults, TheDefaultCheckMissesEach) {
  const Catalog catalog = builtin_catalog();
  for (const MutantListing& mutant : catalog.mutants) {
    if (!mutant.is_deep) continue;
    const auto engine = catalog.make("mutant", {{"fault", mutant.name}});
    EXPECT_EQ(check(*find_property(mutant.property), *engine).verdict, Verdict::Pass) << mutant.name;
  }
}

TEST(FullStretchedWorlds, RaiseNoAlarmOnACorrectEngine) {
  for (const std::string& name : correct::engine_names()) {
    const auto engine = correct::make_engine(name);
    const auto target = make_worlds_target({*engine, engine->greeting(), sketch::properties_held_by(*engine)});
    Dice dice(1);
    GuideWith guide({.seconds = 0});
    std::string parent;
    int exercised = 0;
    for (int cases = 0; cases < 300; ++cases) {
      parent = *target->mutate(parent, dice);
      const std::string input = target->stretch(parent, dice).value_or("");
      const Outcome outcome = target->attempt_loaded(input, guide);
      if (outcome.finding)
        ADD_FAILURE() << name << ": " << outcome.finding->violation.message << '\n' << target->store(input);
      exercised += outcome.status == CaseStatus::Exercised ? 1 : 0;
    }
    EXPECT_GT(exercised, 100) << name;
  }
}

}  // namespace
}  // namespace tickcheck::fuzz
