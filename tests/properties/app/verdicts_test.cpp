// What CI relies on: each kind of fault, known faults, an earlier build, and no green that was not earned.
#include <cmath>
#include <iterator>
#include <new>

#include "formats/finding_store.hpp"
#include "helpers/program_fixture.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;
using Words = std::vector<std::string>;

// Its bodies stay where they are, but for the faults that its option names. Each fault has its own stretch of x.
class Ledge final : public Engine {
 public:
  explicit Ledge(Options options) : options_(std::move(options)) {}

  Greeting greeting() const override { return {.name = "ledge", .tolerance = 2}; }
  Options options() const override { return options_; }

  Trace run(const Scenario& scenario) override {
    const Body& body = scenario.bodies.at(0);
    const auto shows = [&](const char* fault, double from, double to) {
      return options_.at("faults").find(fault) != std::string::npos && body.box.position.x >= from &&
             body.box.position.x < to;
    };
    if (shows("memory", 0, 100)) throw std::bad_alloc();
    if (shows("broken", -1e9, 1e9)) throw std::runtime_error("no assets");
    if (shows("crash", 40, 50)) throw EngineFault(EngineFault::Cause::Crash, "it fell over");
    if (shows("garble", 90, 100)) return {};
    double drop = shows("falls", 0, 20) || shows("wider", 50, 70) ? 50 : 0;
    if (shows("rises", 20, 40)) drop = -50;
    if (shows("sags", 0, 100)) drop = 1;
    if (shows("odd", 70, 80)) drop = 777;
    const Tick tick{.bodies = {{body.id, body.box.position + Vec2{0, drop}}}};
    return {.ticks = std::vector<Tick>(scenario.ticks, tick)};
  }

 private:
  Options options_;
};

class StaysLevel final : public Property {
 public:
  std::string_view name() const override { return "level"; }
  std::string_view summary() const override { return "a body keeps its height"; }

  Scenario generate(const CaseSource& source, const Greeting& /*engine*/) const override {
    return {.bodies = {{.id = 1, .box = {{static_cast<double>(source.seed % 100), 0}, {4, 4}}}}, .ticks = 1};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const double drop = runs[0].trace.ticks[0].bodies[0].position.y - runs[0].scenario.bodies[0].box.position.y;
    if (drop == 777) throw std::out_of_range("no such row");
    if (std::abs(drop) <= engine.tolerance + engine.epsilon) return {true};
    return {true,
            Violation{drop > 0 ? "falls" : "rises", drop > 0 ? "it falls" : "it rises", 1, {1}, std::abs(drop), "px"}};
  }
};

class Verdicts : public ProgramFixture {
 protected:
  Verdicts() {
    const auto make = [](const Options& options) { return std::make_unique<Ledge>(options); };
    const auto build_with = [make](const char* faults) {
      return [=](const Options& /*options*/) { return make({{"faults", faults}}); };
    };
    catalog = {.engines = {{"ledge", "", {{"faults", "none"}}, make},
                           {"falling", "", {}, build_with("falls")},
                           {"broken", "", {}, build_with("broken")},
                           {"absent", ""}}};
    properties = {&level};
  }

  // Each run has a folder of its own, unless `more` names one.
  ProgramResult check_with(const std::string& faults, Words more = {}) {
    if (std::ranges::count(more, "--out") == 0) more.insert(more.end(), {"--out", "out" + std::to_string(++runs_)});
    if (std::ranges::count(more, "--cases") == 0) more.insert(more.end(), {"--cases", "100"});
    more.insert(more.begin(), {"check", "--seed", "1", "--option", "faults=" + faults});
    return call(more);
  }

  static nlohmann::json row_of(const ProgramResult& result) { return result.json()["properties"][0]; }

  static Words kinds_in(const ProgramResult& result) {
    Words kinds;
    const nlohmann::json row = row_of(result);
    for (const auto& each : row["findings"]) kinds.push_back(each["kind"]);
    return kinds;
  }

  // The words of the first line that has this start, from the start on.
  static Words words_from(const std::string& text, const std::string& start) {
    const std::size_t at = text.find(start);
    std::istringstream line(text.substr(at, text.find('\n', at) - at));
    return {std::istream_iterator<std::string>(line), {}};
  }

  StaysLevel level;

 private:
  int runs_ = 0;
};

TEST_F(Verdicts, CheckGoesOnAndGivesOneFindingForEachKind) {
  const ProgramResult result = check_with("falls,rises", {"--json", "--out", "found", "--junit", "report.xml"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(kinds_in(result), UnorderedElementsAre("falls", "rises"));
  const nlohmann::json row = row_of(result);
  EXPECT_EQ(row["cases"], 100);
  EXPECT_EQ(row["message"], row["findings"][0]["message"]);
  EXPECT_EQ(row["finding"], row["findings"][0]["finding"]);
  for (const auto& each : row["findings"]) {
    EXPECT_THAT(each["failed"].get<int>(), testing::AllOf(testing::Gt(10), testing::Lt(35)));
    EXPECT_EQ(each["size"], 50);
    EXPECT_EQ(each["unit"], "px");
    EXPECT_EQ(load_finding(each["finding"]).violation.kind, each["kind"].get<std::string>());
    EXPECT_THAT(read_text("report.xml"), HasSubstr(each["message"].get<std::string>()));
  }
  EXPECT_EQ(folder.names("found").size(), 4) << "a finding and a page for each, and no draft";
}

TEST_F(Verdicts, TheTerminalShowsOneWorldForAProperty) {
  const std::string out = check_with("falls,rises,crash").out;
  EXPECT_EQ(out.find("In this world"), out.rfind("In this world"));
  EXPECT_THAT(out, testing::ContainsRegex(R"(falls \([0-9]+\))"));
  EXPECT_LT(std::ranges::count(out, '\n'), 30) << out;
}

TEST_F(Verdicts, FirstFailureStopsAtTheFirst) {
  const ProgramResult result = check_with("falls,rises", {"--json", "--first-failure"});
  EXPECT_EQ(kinds_in(result).size(), 1);
  EXPECT_LT(row_of(result)["cases"], 20);
}

TEST_F(Verdicts, FirstFailureDoesNotStopAtAKnownFault) {
  for (const char* known : {"level:falls", "level:rises"}) {
    const ProgramResult result = check_with("falls,rises", {"--json", "--first-failure", "--expect-fail", known});
    EXPECT_EQ(result.status, 1) << known;
    EXPECT_EQ(kinds_in(result).size(), 2) << known;
  }
}

TEST_F(Verdicts, AKnownKindIsAcceptedAlone) {
  EXPECT_EQ(check_with("falls", {"--expect-fail", "level:falls"}).status, 0);
  const ProgramResult regressed = check_with("falls,rises", {"--expect-fail", "level:falls", "--junit", "report.xml"});
  EXPECT_EQ(regressed.status, 1);
  EXPECT_THAT(regressed.out, HasSubstr("level fails on ledge: it rises"));
  EXPECT_THAT(read_text("report.xml"), HasSubstr(R"(<failure message="it rises">)"));
}

TEST_F(Verdicts, AKindThatIsGoneOrMisspeltDoesNotPassSilently) {
  const ProgramResult result = check_with("falls", {"--expect-fail", "level:falls", "--expect-fail", "level:rizes"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("drop --expect-fail level:rizes"));
  EXPECT_EQ(check_with("none", {"--expect-fail", "level:falls"}).status, 1);
  expect_refusal({"check", "--expect-fail", "level:"}, "no kind after its colon");
  expect_refusal({"check", "--expect-fail", "levl:falls"}, "did you mean \"level\"");
}

TEST_F(Verdicts, TheBarePropertyAcceptsAnyKindButACrashAndSaysWhich) {
  const ProgramResult result = check_with("falls,rises", {"--expect-fail", "level"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, testing::ContainsRegex("as expected: (falls .*rises|rises .*falls)"));
  EXPECT_EQ(check_with("falls,crash", {"--expect-fail", "level"}).status, 1);
  EXPECT_EQ(check_with("falls,crash", {"--expect-fail", "level", "--expect-fail", "level:engine-crash"}).status, 0);
}

TEST_F(Verdicts, ThePrintedFlagsAcceptWhatWasFound) {
  const Words flags = words_from(check_with("falls,rises,crash").out, "--expect-fail");
  EXPECT_EQ(flags.size(), 6);
  const ProgramResult accepted = check_with("falls,rises,crash", flags);
  EXPECT_EQ(accepted.status, 0);
  EXPECT_THAT(accepted.out, Not(HasSubstr("--expect-fail")));
  EXPECT_THAT(check_with("falls", {"--json"}).err, HasSubstr("--expect-fail level:falls"));
}

TEST_F(Verdicts, AnEngineThatOnlyGivesErrorsIsNeverGreen) {
  EXPECT_EQ(check_with("broken", {"--expect-fail", "level"}).status, 1);
  EXPECT_EQ(check_with("broken", {"--expect-fail", "level:engine-error"}).status, 3);
  EXPECT_EQ(check_with("broken", {"--against", "ledge"}).status, 3);
  EXPECT_THAT(check_with("broken").out, Not(HasSubstr("--expect-fail")));
}

TEST_F(Verdicts, AnEngineWithStandingFaultsIsGreenAgainstItself) {
  const ProgramResult result = check_with("falls,rises,crash", {"--against", "ledge", "--json"});
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_GT(row_of(result)["standing"], 30);
  EXPECT_EQ(check_with("falls", {"--against", "ledge", "--expect-fail", "level:falls"}).status, 0);
}

TEST_F(Verdicts, ARegressionOfAStandingKindShrinksToACaseThatTheEarlierBuildPasses) {
  for (const Words& isolation : {Words{}, Words{"--in-process"}}) {
    Words flags{"--against", "falling", "--json"};
    flags.insert(flags.end(), isolation.begin(), isolation.end());
    const ProgramResult result = check_with("falls,wider", flags);
    ASSERT_EQ(result.status, 1);
    const std::string path = row_of(result)["finding"];
    EXPECT_EQ(call({"replay", path}).status, 1);
    EXPECT_EQ(call({"replay", path, "--engine", "falling"}).status, 0);
  }
}

TEST_F(Verdicts, AnEarlierBuildThatDoesNotWorkExcusesNothing) {
  const ProgramResult result = check_with("falls", {"--against", "broken"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("no assets"));
  expect_refusal({"check", "--against", "absent"}, "the earlier build: the engine absent is not set up", 3);
  expect_refusal({"check", "--against", "ledge", "--against-cmd", "true"}, "not both");
}

TEST_F(Verdicts, ThePrintedReplayCommandAndTheFindingAloneBothKeepTheTolerance) {
  EXPECT_EQ(check_with("sags").status, 0);
  const ProgramResult result = check_with("sags", {"--tolerance", "0.5", "--epsilon", "0.25"});
  ASSERT_EQ(result.status, 1);
  const Words command = words_from(result.out, "replay ");
  EXPECT_THAT(command, testing::IsSupersetOf({"--tolerance", "--epsilon"}));
  EXPECT_EQ(call(command).status, 1);
  const Finding finding = load_finding(command[1]);
  EXPECT_EQ(finding.tolerance, 0.5);
  EXPECT_EQ(finding.epsilon, 0.25);
  EXPECT_EQ(call({"replay", command[1]}).status, 1);
  EXPECT_EQ(call({"replay", command[1], "--tolerance", "0.8"}).status, 0) << "the finding's epsilon is added to it";
}

TEST_F(Verdicts, FindingsInOutComeOnTopOfTheCases) {
  ASSERT_EQ(check_with("falls", {"--out", "kept"}).status, 1);
  folder.write("fine.json", R"({"bodies": [{"id": 1, "box": [85, 0, 4, 4]}], "ticks": 1})");
  folder.write("mine.json", R"({"bodies": [{"id": 1, "box": [30, 0, 4, 4]}], "ticks": 1})");
  const ProgramResult result =
      check_with("rises", {"fine.json", "mine.json", "--cases", "1", "--out", "kept", "--json"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(row_of(result)["cases"], 3);
}

TEST_F(Verdicts, TheJunitFileAlwaysTellsOfThisRun) {
  for (const Words& mishap :
       {Words{"--engine", "absent"}, Words{"--cases", "0"}, Words{"missing.json"}, Words{"--colour"}}) {
    ASSERT_EQ(check_with("none", {"--junit", "report.xml"}).status, 0);
    ASSERT_THAT(read_text("report.xml"), HasSubstr(R"(errors="0")"));
    Words words{"check", "--junit", "report.xml"};
    words.insert(words.end(), mishap.begin(), mishap.end());
    EXPECT_NE(call(words).status, 0);
    EXPECT_THAT(read_text("report.xml"), HasSubstr(R"(errors="1")")) << mishap[0];
  }
}

TEST_F(Verdicts, OurOwnLackOfMemoryIsNoConclusion) {
  for (const Words& isolation : {Words{}, Words{"--in-process"}}) {
    const ProgramResult result = check_with("memory", isolation);
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.err, HasSubstr("out of memory"));
  }
}

TEST_F(Verdicts, AnExceptionInAJudgeNamesThePropertyAndTheSeedAndSavesTheWorld) {
  const ProgramResult result = check_with("odd");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, HasSubstr("the property level threw an exception, with seed 1: no such row"));
  const ProgramResult again = call(words_from(result.err, "replay "));
  EXPECT_EQ(again.status, 3);
  EXPECT_THAT(again.err, HasSubstr("no such row"));
}

TEST_F(Verdicts, AKnownFaultDoesNotCoverForARunThatBrokeOff) {
  folder.write("known.json", R"({"bodies": [{"id": 1, "box": [5, 0, 4, 4]}], "ticks": 1})");
  folder.write("odd.json", R"({"bodies": [{"id": 1, "box": [75, 0, 4, 4]}], "ticks": 1})");
  folder.write("garbled.json", R"({"bodies": [{"id": 1, "box": [95, 0, 4, 4]}], "ticks": 1})");
  for (const char* file : {"odd.json", "garbled.json"}) {
    const ProgramResult result =
        check_with("falls,odd,garble", {"known.json", file, "--expect-fail", "level", "--json"});
    EXPECT_EQ(result.status, 3) << file;
    EXPECT_THAT(kinds_in(result), testing::ElementsAre("falls"));
  }
}

}  // namespace
}  // namespace tickcheck
