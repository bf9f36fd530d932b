#include "report/report.hpp"

#include <gmock/gmock.h>

#include "report/terminal.hpp"
#include "runner/results.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

PropertyReport with_verdict(Verdict verdict, bool asked_for = false, bool expected_to_fail = false) {
  CheckResult result{.property = "p", .verdict = verdict, .exercised = 1};
  if (verdict == Verdict::Fail) add_failure(result, {{.violation = {.kind = "slips"}}, 1});
  return {result, asked_for, {.any_kind = expected_to_fail}};
}

int status_of(std::vector<PropertyReport> properties) {
  return static_cast<int>(exit_status(Report{.properties = std::move(properties)}));
}

Report sample_report() {
  const Scenario world{.bodies = {{.id = 1, .box = {{0, 0}, {4, 4}}}, {.id = 2, .box = {{8, 0}, {4, 4}}}}, .ticks = 1};
  Report report{.engine = "game", .options = {{"mode", "a&b"}}, .seed = 7};
  report.properties = {{{"holds", Verdict::Pass, 2000, 1500, 0, 0, 0.25}},
                       {.result = {"breaks", Verdict::Fail, 12, 9, 3, 0, 0.01},
                        .saved = {{"out/f.json", "tickcheck replay out/f.json"}}},
                       {{"lacks", Verdict::Skipped, 0, 0, 0, 0, 0, "no `loop`"}}};
  add_failure(report.properties[1].result,
              {{.violation = {"slips", "1 < 2", 1, {}, 0.5, "px"}, .scenarios = {world}}, 3});
  return report;
}

TEST(Status, FollowsTheWorstVerdict) {
  const PropertyReport pass = with_verdict(Verdict::Pass);
  EXPECT_EQ(status_of({pass, with_verdict(Verdict::Skipped)}), 0);
  EXPECT_EQ(status_of({pass, with_verdict(Verdict::Skipped, true)}), 3);
  EXPECT_EQ(status_of({pass, with_verdict(Verdict::Inconclusive)}), 3);
  EXPECT_EQ(status_of({with_verdict(Verdict::Inconclusive), with_verdict(Verdict::Fail)}), 1);
}

TEST(Status, JudgingNothingIsNoPass) {
  EXPECT_EQ(status_of({}), 3);
  EXPECT_EQ(status_of({with_verdict(Verdict::Skipped)}), 3);
  EXPECT_THAT(format_report_junit({.properties = {with_verdict(Verdict::Skipped)}}), HasSubstr("errors=\"1\""));
}

TEST(Status, AKnownFaultMustStillBeThere) {
  EXPECT_EQ(status_of({with_verdict(Verdict::Fail, false, true)}), 0);
  EXPECT_EQ(status_of({with_verdict(Verdict::Pass, false, true)}), 1);
  EXPECT_EQ(status_of({with_verdict(Verdict::Pass), with_verdict(Verdict::Skipped, false, true)}), 3);
}

TEST(ReportText, JsonOfFormat1) {
  EXPECT_EQ(format_report_json(sample_report()), R"({
  "format": 1,
  "engine": "game",
  "options": {"mode": "a&b"},
  "seed": 7,
  "properties": [
    {"name": "holds", "verdict": "pass", "cases": 2000, "exercised": 1500, "seconds": 0.25, "message": "", "findings": []},
    {"name": "breaks", "verdict": "fail", "cases": 12, "exercised": 9, "seconds": 0.01, "message": "1 < 2", "finding": "out/f.json", "findings": [{"kind": "slips", "message": "1 < 2", "failed": 3, "size": 0.5, "unit": "px", "finding": "out/f.json"}]},
    {"name": "lacks", "verdict": "skipped", "cases": 0, "exercised": 0, "seconds": 0, "message": "no `loop`", "findings": []}
  ]
}
)");
}

TEST(ReportText, Junit) {
  Report report = sample_report();
  const std::string xml = format_report_junit(report);
  EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="game" tests="3" failures="1" errors="0" skipped="1" time="0.260">)"));
  EXPECT_THAT(xml, HasSubstr(R"(<property name="option.mode" value="a&amp;b" />)"));
  EXPECT_THAT(xml, HasSubstr(R"(<testcase classname="tickcheck.game" name="holds" time="0.250" />)"));
  EXPECT_THAT(xml, HasSubstr(R"(<failure message="1 &lt; 2">breaks fails on game)"));
  report.properties[1].known.any_kind = true;
  EXPECT_THAT(format_report_junit(report), HasSubstr(R"(<skipped message="known fault: 1 &lt; 2">)"));
}

TEST(ReportText, TableOfVerdicts) {
  EXPECT_EQ(describe_verdicts(sample_report()), R"(property  verdict  cases  exercised  seconds
holds     pass      2000       1500     0.25
breaks    fail        12          9     0.01  slips (3)
lacks     skipped      0          0     0.00  no `loop`

game (mode=a&b), seed 7: 1 passed, 1 failed, 1 skipped
)");
}

TEST(ReportText, AFailureShowsItsWorldAndOnlyWhatDiffersInTheOthers) {
  Report report = sample_report();
  std::vector<Scenario>& worlds = report.properties[1].result.kinds[0].finding.scenarios;
  worlds.resize(3, Scenario(worlds[0]));
  std::ranges::reverse(worlds[1].bodies);
  worlds[2].frames_ms = {33, 0.5};
  EXPECT_EQ(describe_failure(report, report.properties[1]), R"(breaks fails on game: 1 < 2
  In this world:
    {
      "format": 1,
      "bodies": [
        {"id": 1, "box": [0, 0, 4, 4]},
        {"id": 2, "box": [8, 0, 4, 4]}
      ],
      "ticks": 1
    }
  Compared with the same world, with the bodies in the order 2, 1
  Compared with the same world, with "frames_ms": [33, 0.5]
  Replay it: tickcheck replay out/f.json
)");
}

TEST(ReportText, ALargeWorldIsCutShort) {
  Report report = sample_report();
  std::vector<Body>& bodies = report.properties[1].result.kinds[0].finding.scenarios[0].bodies;
  for (int id = 3; id <= 1000; ++id) bodies.push_back({.id = id, .box = {{0, 0}, {4, 1.0 * id}}});  // no two alike
  const std::string text = describe_failure(report, report.properties[1]);
  EXPECT_LT(std::ranges::count(text, '\n'), 50);
  EXPECT_THAT(text, HasSubstr("the finding has the rest"));
}

TEST(ReportText, NoFormLetsAControlThrough) {
  Report report = sample_report();
  report.engine = report.options["mode"] = "\x1b[2J\xff";
  for (PropertyReport& each : report.properties) each.result.property = each.result.message = report.engine;
  Violation& violation = report.properties[1].result.kinds[0].finding.violation;
  violation.kind = violation.message = report.engine;
  for (const std::string& text :
       {describe_flags_to_accept(report), describe_verdicts(report), describe_failure(report, report.properties[1]),
        format_report_json(report), format_report_junit(report)}) {
    EXPECT_EQ(text.find_first_of("\x1b\xff"), std::string::npos) << text;
  }
}

}  // namespace
}  // namespace tickcheck
