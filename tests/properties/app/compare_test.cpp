#include "properties/app/toy_fixture.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

class CompareToys : public ToyFixture {
 protected:
  // Another toy, whose mode is its own.
  void add_toy(const std::string& name, const std::string& mode) {
    catalog.engines.push_back({name, "", {}, [mode](const Options& /*options*/) {
                                 return std::make_unique<ToyEngine>(Options{{"mode", mode}});
                               }});
  }
};

TEST_F(CompareToys, NamesTheEnginesThatAreNotSetUp) {
  const ProgramResult result = call({"compare", "--cases", "5"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("property    toy\nstays       pass\nholds       pass\nneeds-more  skipped\n"));
  EXPECT_THAT(result.out, HasSubstr("Not set up: absent. `./run engines`"));
}

TEST_F(CompareToys, AnEngineThatBreaksDoesNotLoseTheTable) {
  add_toy("broken", "breaks");
  add_toy("drifter", "drifts");
  const ProgramResult result = call({"compare", "--cases", "5", "--json"});
  EXPECT_EQ(result.status, 1);
  const nlohmann::json engines = result.json()["engines"];
  ASSERT_EQ(engines.size(), 3U);
  EXPECT_THAT(engines[1]["problem"].get<std::string>(), HasSubstr("the toy broke"));
  EXPECT_EQ(engines[1]["properties"][2]["verdict"], "inconclusive");
  EXPECT_EQ(engines[2]["properties"][0]["failed"], 5);
  EXPECT_EQ(engines[2]["properties"][0]["share"], 1);
}

TEST_F(CompareToys, ConcludesNothingFromWhatWasNotJudged) {
  EXPECT_EQ(call({"compare", "--cases", "5", "--option", "mode=breaks"}).status, 3);
  EXPECT_EQ(call({"compare", "--cases", "5", "--property", "holds", "--property", "needs-more"}).status, 3);
}

TEST_F(CompareToys, AnOptionGoesToThoseThatHaveIt) {
  add_toy("other", "still");
  EXPECT_THAT(
      call({"compare", "--cases", "5", "--option", "mode=drifts", "--markdown"}).out,
      testing::ContainsRegex(R"(\| stays \| \[fail 100%\]\(tickcheck-out/compare/stays-.*\.json\) \| pass \|)"));
}

TEST_F(CompareToys, ACommandStandsBesideTheOthers) {
  const ProgramResult result = call({"compare", "--cases", "5", "--engine-cmd", "exit 1", "--engine-cmd", "exit 2"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, testing::ContainsRegex("property +toy +command +command 2\nstays +pass +inconclusive"));
}

TEST_F(CompareToys, RefusesASlipBeforeItRuns) {
  expect_refusal({"compare", "--engine", "tyo"}, "toy");
  expect_refusal({"compare", "--engine", "absent"}, "`./run engines`", 3);
  expect_refusal({"compare", "--option", "mood=still"}, "none of these engines has the option");
  expect_refusal({"compare", "--option", "mode=wild"}, "wild");
  expect_refusal({"compare", "--option", "mode"}, "KEY=VALUE");
  expect_refusal({"compare", "--timeout", "0"}, "--timeout");
  expect_refusal({"compare", "--json", "--markdown"}, "not both");
}

class CompareEngines : public ProgramFixture {};

TEST_F(CompareEngines, EveryFailureHasASizeAndAFindingThatReplays) {
  const nlohmann::json engines = call({"compare", "--engine", "reference", "--engine", "textbook", "--property",
                                       "no-tunneling", "--cases", "60", "--json"})
                                     .json()["engines"];
  EXPECT_EQ(engines[0]["properties"][0]["verdict"], "pass");
  const nlohmann::json cell = engines[1]["properties"][0];
  EXPECT_EQ(cell["cases"], 60);
  EXPECT_GT(cell["failed"], 1);
  EXPECT_GT(cell["worst_size"], 10);
  EXPECT_EQ(cell["unit"], "px");
  EXPECT_EQ(call({"replay", cell["finding"]}).status, 1);
}

// A push along the least overlap goes out of the far side once a step is longer than half of wall and body together.
TEST_F(CompareEngines, TheEnvelopeOfADiscreteEngineIsWhatGeometrySays) {
  const ProgramResult result = call({"envelope", "--engine", "textbook", "--option", "collision=discrete",
                                     "--thickness", "10", "--size", "2", "--tick-hz", "100", "--json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_NEAR(result.json()["walls"][0]["max_speed"].get<double>(), 600, 12);
  EXPECT_EQ(result.json()["walls"][0]["stopped_by"], "tunneling");
}

TEST_F(CompareEngines, TheEnvelopeOfTheReferenceHasNoEnd) {
  EXPECT_THAT(call({"envelope", "--thickness", "1"}).out, testing::ContainsRegex("1 +100000\\+ +0.00 +100000\\+"));
  expect_refusal({"envelope", "--thickness", "0"}, "above 0");
}

}  // namespace
}  // namespace tickcheck
