#include "properties/app/toy_fixture.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;
using CheckCommandTest = ToyFixture;

TEST_F(CheckCommandTest, IsTheDefaultAndLeavesNothingBehindWhenAllHolds) {
  const ProgramResult result = call({});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("2 passed, 1 skipped"));
  EXPECT_THAT(folder.names(), testing::IsEmpty());
  EXPECT_EQ(call({"--option", "mode=drifts"}).status, 1);
}

TEST_F(CheckCommandTest, RunsTheChosenPropertiesOnTheChosenCases) {
  const auto report = call({"check", "--property", "holds", "--property=stays", "--skip", "stays", "--cases", "7",
                            "--seed", "18446744073709551615", "--json"})
                          .json();
  EXPECT_EQ(report["seed"], UINT64_MAX);
  ASSERT_EQ(report["properties"].size(), 1);
  EXPECT_EQ(report["properties"][0]["name"], "holds");
  EXPECT_EQ(report["properties"][0]["cases"], 7);
}

TEST_F(CheckCommandTest, PicksAFreshSeedAndSaysIt) {
  const ProgramResult first = call({"check", "--json"});
  EXPECT_THAT(first.err, HasSubstr("--seed " + first.json()["seed"].dump()));
  EXPECT_NE(first.json()["seed"], call({"check", "--json"}).json()["seed"]);
}

TEST_F(CheckCommandTest, CheckingNothingIsNeverAPass) {
  expect_refusal({"check", "--cases", "0"}, "--cases: expected a whole number from 1");
  expect_refusal({"check", "--property", "holds", "--skip", "holds"}, "no property to run");
  EXPECT_EQ(call({"check", "--skip", "holds", "--skip", "stays"}).status, 3);
  EXPECT_EQ(call({"check", "--property", "holds", "--property", "needs-more"}).status, 3);
  properties.push_back(&unreached);
  EXPECT_EQ(call({"check"}).status, 3);
}

TEST_F(CheckCommandTest, AnUnusableEngineIsNoConclusionAndStillGetsAReport) {
  const ProgramResult result = call({"check", "--option", "mode=breaks", "--json", "--junit", "ci/report.xml"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, HasSubstr("the toy broke\\x1b\n"));
  EXPECT_EQ(result.json()["properties"][1]["verdict"], "inconclusive");
  EXPECT_THAT(read_text("ci/report.xml"), HasSubstr("errors=\"3\""));
  expect_refusal({"check", "--engine", "absent"}, "not set up; `./run engines`", 3);
}

TEST_F(CheckCommandTest, AKnownFaultIsAcceptedUntilItIsGone) {
  EXPECT_EQ(call({"check", "--option", "mode=drifts", "--expect-fail", "stays"}).status, 0);
  const ProgramResult mended = call({"check", "--expect-fail", "stays"});
  EXPECT_EQ(mended.status, 1);
  EXPECT_THAT(mended.out, HasSubstr("drop --expect-fail stays"));
  EXPECT_THAT(call({"check", "--expect-fail", "stays", "--skip", "stays"}).err, HasSubstr("has no effect"));
}

TEST_F(CheckCommandTest, EpsilonOverridesTheEngines) {
  EXPECT_EQ(call({"check", "--option", "mode=drifts", "--epsilon", "2"}).status, 0);
}

TEST_F(CheckCommandTest, ARerunDoesNotPileUpFindings) {
  const std::string path = find_drift();
  EXPECT_EQ(find_drift(), path);
  EXPECT_THAT(folder.names("tickcheck-out"),
              testing::ElementsAre(testing::EndsWith(".html"), testing::EndsWith(".json")));
}

TEST_F(CheckCommandTest, ADamagedFindingIsAWarningAndIsKept) {
  folder.write("tickcheck-out/cut.json", "{\"format\": 1, \"prop");
  const ProgramResult result = call({"check"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("warning: passing over tickcheck-out/cut.json:1:15"));
  EXPECT_THAT(folder.names("tickcheck-out"), testing::ElementsAre("cut.json"));
}

TEST_F(CheckCommandTest, GrowsFromTheGivenFiles) {
  folder.write("far.json", R"({"bodies": [{"id": 1, "box": [5000, 0, 4, 4]}], "ticks": 1})");
  EXPECT_EQ(call({"check", "--property", "stays", "--out", "elsewhere"}).status, 0);
  EXPECT_EQ(call({"check", "--property", "stays", "far.json"}).status, 1);
}

TEST_F(CheckCommandTest, FindingsInOutAreTriedFirst) {
  folder.write("far.json", R"({"bodies": [{"id": 1, "box": [5000, 0, 4, 4]}], "ticks": 1})");
  ASSERT_EQ(call({"check", "far.json"}).status, 1);
  EXPECT_EQ(call({"check"}).status, 1);
  EXPECT_EQ(call({"check", "--out", "elsewhere"}).status, 0);
}

TEST_F(CheckCommandTest, PlacesThatCannotBeWrittenAreRefusedBeforeTheRun) {
  folder.write("file", "mine");
  expect_refusal({"check", "--out", "file/below"}, "file: a file, not a directory");
  expect_refusal({"check", "--junit", "file/report.xml"}, "--junit: file: a file, not a directory");
  expect_refusal({"check", "--junit", "."}, "does not name a file");
  folder.write("level.tmx", "<map/>");
  expect_refusal({"check", "--junit", "level.tmx"}, "level.tmx exists, and is neither a JUnit file nor named .xml");
  expect_refusal({"check", "--out", ""}, "--out: must not be empty");
}

}  // namespace
}  // namespace tickcheck
