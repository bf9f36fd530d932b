// The harness as a user's own tests have it: through RapidCheck and through GoogleTest.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>

#include "engines/builtin.hpp"
#include "formats/finding_store.hpp"
#include "formats/scenario_json.hpp"
#include "generate/conform.hpp"
#include "helpers/scratch_folder.hpp"
#include "runner/shrink_loop.hpp"
#include "tickcheck/gtest.hpp"
#include "tickcheck/rapidcheck.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

// RapidCheck reads RC_PARAMS once, and without it would pick another seed for each run of these tests.
class SeededRapidCheck final : public testing::Environment {
  void SetUp() override {
    if (std::getenv("RC_PARAMS") != nullptr) return;
    ::setenv("RC_PARAMS", "seed=1", 1);
    rc::detail::configuration();
    ::unsetenv("RC_PARAMS");
  }
};
[[maybe_unused]] const auto* const seeded_rapidcheck = testing::AddGlobalTestEnvironment(new SeededRapidCheck);

RC_GTEST_PROP(RapidCheck, AWorldFitsItsEngineAndReadsBackTheSame, ()) {
  const Greeting engine{.features = {Feature::Loop, Feature::Gravity, Feature::Kill}, .limits = {.max_speed = 900}};
  const Scenario world = *gen::worlds_with_frame_times(engine);
  RC_ASSERT(world.frames_ms.has_value());
  RC_ASSERT(is_fair_case(world, engine));
  RC_ASSERT(parse_scenario(format_scenario(world), "") == world);
}

TEST(RapidCheck, PrintsTheShrunkScenario) {
  const auto no_body_is_fast = [] {
    for (const Body& body : (*gen::worlds({.features = {Feature::Pairs}})).bodies) RC_ASSERT(body.velocity.x <= 1234);
  };
  testing::internal::CaptureStderr();
  EXPECT_FALSE(rc::check(no_body_is_fast));
  const std::string printed = testing::internal::GetCapturedStderr();
  const std::size_t start = printed.find("\n{");
  ASSERT_NE(start, std::string::npos) << printed;
  const Scenario shown = parse_scenario(printed.substr(start, printed.find("\n}", start) + 2 - start), "printed");
  EXPECT_EQ(shown.bodies.size(), 1U) << printed;
  EXPECT_EQ(shown.ticks, 1) << printed;
}

class Holds : public testing::Test {
 protected:
  ~Holds() override { ::unsetenv("RC_PARAMS"); }

  testing::AssertionResult no_tunneling_in(const char* engine, CheckSettings settings = {.cases = 50}) const {
    settings.out = folder.path();
    return holds(*find_property("no-tunneling"), *builtin_catalog().make(engine, {}), settings);
  }

  ScratchFolder folder;
};

TEST_F(Holds, FailsWithTheShrunkWorldAndSavesIt) {
  const testing::AssertionResult result = no_tunneling_in("textbook");
  EXPECT_FALSE(result);
  EXPECT_THAT(result.message(), testing::ContainsRegex("body . crossed .*In this world.*\"box\""));
  const StoredFindings saved = load_findings(folder.path());
  ASSERT_FALSE(saved.findings.empty());
  EXPECT_THAT(result.message(), HasSubstr(saved.findings[0].path));
}

TEST_F(Holds, TakesTheSeedAndTheCountFromRcParams) {
  ::setenv("RC_PARAMS", "max_success=37", 1);
  EXPECT_THAT(no_tunneling_in("reference").message(), HasSubstr(" of 37 cases"));
  ::setenv("RC_PARAMS", "seed=987", 1);
  EXPECT_THAT(no_tunneling_in("textbook").message(), HasSubstr("RC_PARAMS='seed=987 max_success=50'"));
  EXPECT_EQ(load_findings(folder.path()).findings.at(0).finding.seed, 987U);
  ::setenv("RC_PARAMS", "seed=soon", 1);
  EXPECT_THROW(no_tunneling_in("reference"), InputError);
}

TEST_F(Holds, AcceptsAKnownFaultUntilItIsGone) {
  const CheckSettings settings{.cases = 50, .expect_fail = {"no-tunneling"}};
  EXPECT_TRUE(no_tunneling_in("textbook", settings));
  const testing::AssertionResult mended = no_tunneling_in("reference", settings);
  EXPECT_FALSE(mended);
  EXPECT_THAT(mended.message(), HasSubstr("expected to fail"));
}

// A case that is no scenario: a word, which gets simpler by losing a letter.
struct WordRules {
  static std::vector<std::function<void(std::string&)>> edits(const std::string& word) {
    std::vector<std::function<void(std::string&)>> cuts(word.size());
    for (std::size_t at = 0; at < word.size(); ++at) cuts[at] = [at](std::string& copy) { copy.erase(at, 1); };
    return cuts;
  }
  static std::size_t complexity(const std::string& word) { return word.size(); }
  static bool allow(const std::string& word) { return word.starts_with('j'); }
  static bool starts_over(std::size_t /*before*/, std::size_t /*after*/) { return false; }
};

TEST(ShrinkLoop, ShrinksAnyKindOfCaseWithinItsRulesAndItsBudget) {
  int tries = 0;
  const auto has_p = [&](const std::string& word) { return ++tries > 0 && word.find('p') != std::string::npos; };
  EXPECT_EQ(shrink_greedily(std::string("jumping"), WordRules{}, has_p, [] { return true; }), "jp");
  tries = 0;
  EXPECT_EQ(shrink_greedily(std::string("jumping"), WordRules{}, has_p, [&] { return tries < 2; }), "jping");
}

}  // namespace
}  // namespace tickcheck
