#include "app/command.hpp"
#include "properties/app/toy_fixture.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;
using Usage = ToyFixture;
using RunCommandTest = ToyFixture;
using ReplayCommandTest = ToyFixture;
using ListCommandTest = ToyFixture;

TEST_F(Usage, EveryCommandHasHelp) {
  for (const CommandEntry& entry : all_commands()) {
    const std::string name(entry.name);
    EXPECT_THAT(call({"--help"}).out, HasSubstr("  " + name + " "));
    const ProgramResult help = call({name, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Usage: tickcheck " + name));
    EXPECT_EQ(call({"help", name}).out, help.out);
  }
  EXPECT_THAT(call({"--version"}).out, testing::MatchesRegex("tickcheck [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Usage, EveryKindOfNameGetsASuggestion) {
  expect_refusal({"chekc"}, R"(unknown command "chekc"; did you mean "check"?)");
  expect_refusal({"check", "--case=5"}, R"(unknown flag "--case"; did you mean "--cases"?)");
  expect_refusal({"check", "--engine", "tyo"}, R"(did you mean "toy"?)");
  expect_refusal({"check", "--option", "mood=still"}, R"(engine toy: unknown option "mood")");
  expect_refusal({"check", "--option", "mode=drift"}, R"(did you mean "drifts"?)");
  for (const char* flag : {"--property", "--skip", "--expect-fail"})
    expect_refusal({"check", flag, "stay"}, R"(did you mean "stays"?)");
}

TEST_F(Usage, BadValuesAreRefused) {
  for (const char* seed : {"-1", "1.5", "0x10", "7 ", "", "18446744073709551616"})
    expect_refusal({"check", "--seed", seed}, "--seed: expected");
  for (const char* epsilon : {"-1", "nan", "inf", "1px"})
    expect_refusal({"check", "--epsilon", epsilon}, "--epsilon: expected");
  expect_refusal({"check", "--seed", "1", "--seed", "2"}, "--seed: may be given only once");
  expect_refusal({"check", "--seed"}, "--seed");
  expect_refusal({"check", "--option", "mode"}, "expected KEY=VALUE");
  expect_refusal({"list", "engines"}, R"(unexpected argument "engines")");
  expect_refusal({"replay"}, "FINDING is required");
  expect_refusal({"run"}, "expected one file, but got 0");
  expect_refusal({"run", "none.json"}, "none.json: cannot be read");
}

TEST_F(RunCommandTest, PrintsTheTrace) {
  folder.write("w.json", "\uFEFF{\"bodies\": [{\"id\": 3, \"box\": [5, 6, 4, 4]}],\r\n\"ticks\": 2}\r\n");
  const ProgramResult result = call({"run", "w.json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.json()["ticks"][1]["bodies"][0]["position"], nlohmann::json({5, 6}));
  expect_refusal({"run", "w.json", "--option", "mode=crashes"}, "toy gave no trace for w.json: the toy crashed", 3);
}

TEST_F(RunCommandTest, TakesAFindingForItsScenario) {
  EXPECT_EQ(call({"run", find_drift()}).json()["ticks"].size(), 1);
}

TEST_F(RunCommandTest, RefusesAFeatureThatTheEngineLacksAndWarnsOfItsLimits) {
  folder.write("sensor.json", R"({"bodies": [{"id": 1, "box": [0, 0, 4, 4], "sensor": true}], "ticks": 1})");
  expect_refusal({"run", "sensor.json"}, "sensors");
  folder.write("fast.json", R"({"bodies": [{"id": 1, "box": [0, 0, 4, 4], "velocity": [500, 0]}], "ticks": 1})");
  const ProgramResult result = call({"run", "fast.json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("warning: fast.json is outside what toy is built for"));
}

TEST_F(ReplayCommandTest, UsesTheFindingsOptionsUnlessTold) {
  const std::string path = find_drift();
  const ProgramResult again = call({"replay", path, "--json"});
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(again.json()["properties"][0]["message"], "it drifted");
  EXPECT_EQ(call({"replay", path, "--engine", "toy"}).status, 1);
  EXPECT_EQ(call({"replay", path, "--option", "mode=still"}).status, 0);
  EXPECT_EQ(call({"replay", path, "--epsilon", "2"}).status, 0);
}

TEST_F(ReplayCommandTest, PointsFromAPageToItsFinding) {
  expect_refusal({"replay", folder.write("f.html", "<!doctype html>")}, "the .json file of the same name");
}

TEST_F(ReplayCommandTest, NeverRunsWhatTheFileNames) {
  auto finding = nlohmann::json::parse(read_text(find_drift()));
  finding["engine"]["name"] = finding["engine"]["command"] = finding["engine_cmd"] = "touch ran";
  folder.write("f.json", finding.dump());
  expect_refusal({"replay", "f.json"}, "which is not built in");
  EXPECT_EQ(call({"replay", "f.json", "--engine", "toy"}).status, 0);
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

TEST_F(ReplayCommandTest, RefusesWhatItCannotJudge) {
  auto finding = nlohmann::json::parse(read_text(find_drift()));
  expect_refusal({"replay", folder.write("w.json", finding["scenarios"][0].dump())}, "this is a scenario");
  finding["scenarios"][0]["bodies"][0]["sensor"] = true;
  EXPECT_EQ(call({"replay", folder.write("f.json", finding.dump())}).status, 3);
  finding["property"] = "newer";
  expect_refusal({"replay", folder.write("f.json", finding.dump())}, R"(f.json: property: unknown property "newer")");
}

TEST_F(ListCommandTest, ShowsEverything) {
  const std::string text = call({"list"}).out;
  for (const char* part : {"mode=still|drifts|breaks|crashes", "Not built (not set up", "wobble", "needs-more"})
    EXPECT_THAT(text, HasSubstr(part));
  const auto lists = call({"list", "--json"}).json();
  EXPECT_EQ(lists["engines"][0]["options"][0]["default"], "still");
  EXPECT_EQ(lists["engines"][1]["available"], false);
  EXPECT_EQ(lists["mutants"][0]["property"], "stays");
  EXPECT_EQ(lists["properties"][2]["name"], "needs-more");
}

}  // namespace
}  // namespace tickcheck
