#include "targets/targets.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "campaign/fuzz_finding.hpp"
#include "campaign/inputs.hpp"
#include "campaign/packed_world.hpp"
#include "engines/builtin.hpp"
#include "generate/cases.hpp"
#include "generate/conform.hpp"
#include "support/files.hpp"
#include "targets/mutations.hpp"

namespace tickcheck::fuzz {
namespace {

class FuzzTargets : public testing::Test {
 protected:
  std::unique_ptr<Target> make(const std::string& name) const {
    const std::vector<TargetEntry> targets = all_targets();
    const auto entry = std::ranges::find(targets, name, &TargetEntry::name);
    if (entry == targets.end()) throw std::runtime_error("there is no target " + name);
    return entry->make({*engine, engine->greeting(), {builtin_properties().begin(), builtin_properties().end()}});
  }

  CaseStatus expect_to_hold(Target& target, const std::string& input) {
    const Outcome outcome = target.attempt(input, guide);
    if (outcome.finding) ADD_FAILURE() << outcome.finding->violation.message << '\n' << to_percent_text(input);
    return outcome.status;
  }

  std::unique_ptr<Engine> engine = builtin_catalog().make("reference");
  Guide guide;
};

TEST_F(FuzzTargets, EachTakesItsExamples) {
  for (const TargetEntry& entry : all_targets()) {
    SCOPED_TRACE(entry.name);
    const std::unique_ptr<Target> target = make(entry.name);
    std::size_t exercised = 0;
    const std::vector<std::string> examples = target->examples();
    for (const std::string& input : examples)
      exercised += expect_to_hold(*target, input) == CaseStatus::Exercised ? 1 : 0;
    EXPECT_GT(exercised, 0U);
    if (entry.name.ends_with("-reader")) {
      EXPECT_EQ(exercised, examples.size());
    }
    expect_to_hold(*target, "");
  }
}

TEST_F(FuzzTargets, TheSeedsHold) {
  std::set<std::string> seeded;
  for (const auto& file : std::filesystem::directory_iterator(PROJECT_FOLDER "/fuzz/seeds")) {
    SCOPED_TRACE(file.path());
    const std::unique_ptr<Target> target = make(*seeded.insert(file.path().stem()).first);
    const std::vector<std::string> seeds = parse_seeds(read_text(file.path()), "seeds");
    std::size_t usable = 0;
    for (const std::string& input : seeds) usable += expect_to_hold(*target, input) != CaseStatus::Unusable ? 1 : 0;
    EXPECT_GT(usable * 10, seeds.size() * 9) << "the seeds are stale: run fuzz/renew_seeds.sh";
  }
  EXPECT_THAT(seeded, testing::IsSupersetOf(
                          {"worlds", "differential", "plain", "crowds", "world-api", "game-api", "snapshot-reader"}));
}

TEST_F(FuzzTargets, FixedFindingsStayFixed) {
  int replayed = 0;
  for (const auto& file : std::filesystem::directory_iterator(PROJECT_FOLDER "/tests/fuzz/fixed")) {
    SCOPED_TRACE(file.path());
    const FuzzFinding found = parse_fuzz_finding(read_text(file.path()), "finding");
    engine = builtin_catalog().make(found.finding.engine.name, found.finding.options);
    const std::string input = found.needs_fuzzer()
                                  ? found.input
                                  : format_world_input({found.finding.property, found.finding.scenarios.front()});
    EXPECT_NE(expect_to_hold(*make(found.target), input), CaseStatus::Unusable);
    ++replayed;
  }
  EXPECT_GT(replayed, 0);
}

TEST_F(FuzzTargets, MutatedWorldsAreFairAndFindFaults) {
  engine = builtin_catalog().make("mutant", {{"fault", "leftward-unswept"}});
  const auto target = make_worlds_target({*engine, engine->greeting(), {find_property("no-tunneling")}});
  Dice dice(1);
  std::string input;
  std::set<std::string> broken;
  for (int cases = 0; cases < 400; ++cases) {
    input = cases % 10 == 9 ? target->cross(input, *target->mutate("", dice), dice) : *target->mutate(input, dice);
    const std::optional<WorldInput> world = unpack_world(input);
    ASSERT_TRUE(input.empty() || (world && is_fair_case(world->scenario, engine->greeting()))) << target->store(input);
    if (const auto finding = target->attempt_loaded(input, guide).finding) broken.insert(finding->property);
  }
  EXPECT_THAT(broken, testing::Contains("no-tunneling"));
}

TEST_F(FuzzTargets, MutatedWorldsKeepToALevelAndItsCapture) {
  Scenario level{.frames_ms = std::vector<double>(200, 17.25)};
  for (int i = 0; i < 60; ++i)
    level.bodies.push_back(
        {.id = i + 1, .kind = Kind::Static, .box = {{16.0 * (i % 30), i < 30 ? 0.0 : 160.0}, {16, 16}}});
  const auto target = make_worlds_target({*engine, engine->greeting(), {find_property("frame-independence")}, &level});
  Dice dice(1);
  std::string input;
  int mutated = 0;
  for (int cases = 0; cases < 200; ++cases) {
    const std::optional<WorldInput> parent = unpack_world(input);
    input = cases % 10 == 9 ? target->cross(input, *target->mutate("", dice), dice) : *target->mutate(input, dice);
    const std::optional<WorldInput> world = unpack_world(input);
    ASSERT_TRUE(world) << target->store(input);
    EXPECT_THAT(world->scenario.frames_ms, testing::Optional(testing::Each(17.25)));
    for (const Body& body : world->scenario.bodies) {
      if (body.kind != Kind::Static) continue;
      EXPECT_THAT(level.bodies, testing::Contains(body));
    }
    mutated += parent && parent->scenario.bodies.front() == world->scenario.bodies.front() ? 1 : 0;
  }
  EXPECT_GT(mutated, 60);
}

TEST_F(FuzzTargets, EachMutationMostlyGivesAnotherFairWorld) {
  const Greeting greeting = engine->greeting();
  for (const auto mutations : {body_mutations(), time_mutations()}) {
    for (const Mutation& mutation : mutations) {
      int useful = 0;
      for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Scenario parent = generate_case({.seed = seed}, greeting, {.frames_share = 0.5});
        Scenario child = parent;
        Dice dice(seed);
        if (!child.bodies.empty()) mutation.apply(child, dice);
        useful += conform(child, greeting) && child != parent ? 1 : 0;
      }
      EXPECT_GT(useful, 20) << mutation.name;
    }
  }
}

TEST_F(FuzzTargets, BytesShrinkToWhatMatters) {
  const auto has_both = [](const std::string& text) {
    return text.find('x') < text.rfind('y') && text.find('y') != text.npos;
  };
  EXPECT_EQ(make("scenario-reader")->simplify("a long text, then y, and the rest of it", has_both), "xy");
}

}  // namespace
}  // namespace tickcheck::fuzz
