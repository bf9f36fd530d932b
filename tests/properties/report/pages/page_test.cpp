#include <gmock/gmock.h>

#include "app/compare/survey_page.hpp"
#include "app/loops/loops_page.hpp"
#include "campaign/campaign_page.hpp"
#include "helpers/scratch_folder.hpp"
#include "properties/report/pages/pages.hpp"
#include "report/pages/finding_page.hpp"
#include "report/pages/html.hpp"
#include "report/pages/sheet.hpp"
#include "report/pages/web_files.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;
using testing::Not;

Scenario world_of(int bodies) {
  Scenario scenario{.ticks = 1};
  for (int id = 1; id <= bodies; ++id) scenario.bodies.push_back({.id = id, .box = {{20.0 * id, 0}, {10, 10}}});
  return scenario;
}

TEST(FindingPage, KeepsEveryNameAndMessageAsText) {
  const std::string& text = markup_as_text;
  const Finding finding{.property = text,
                        .violation = {.kind = text, .message = text + "\xff"},
                        .engine = {.name = text, .version = text},
                        .options = {{text, text}},
                        .scenarios = {world_of(1)},
                        .traces = {{.ticks = {{.bodies = {{.id = 1, .state = text}}}}}}};
  const std::string page = finding_page(finding, text);
  EXPECT_THAT(page, Not(HasSubstr("<b id")));
  EXPECT_THAT(page, Not(HasSubstr("<!--")));
  EXPECT_EQ(all_between(page, "</script", ">").size(), 2);
  EXPECT_EQ(data_of(page)["finding"]["message"], text + "\uFFFD");
  EXPECT_EQ(data_of(page)["finding"]["traces"][0]["ticks"][0]["bodies"][0]["state"], text);
}

TEST(FindingPage, HoldsTheWholeSeedAndTheRuleAndAsksForNoOtherFile) {
  const std::string page = finding_page({.property = "rollback", .seed = UINT64_MAX, .scenarios = {world_of(1)}}, "f");
  EXPECT_EQ(data_of(page)["seed"], "18446744073709551615");
  EXPECT_EQ(data_of(page)["rule"], find_property("rollback")->summary());
  for (const char* request : {" src=", " href=", "url(", "://", "\nimport "})
    EXPECT_THAT(page, Not(HasSubstr(request)));
}

TEST(FindingPage, ShowsTheRunThatTheMessageSpeaksOf) {
  Finding finding{.scenarios = {world_of(4), world_of(3), world_of(1), world_of(2)}, .traces = std::vector<Trace>(4)};
  EXPECT_EQ(shown_run(finding), 0);
  finding.violation.kind = "seam-snag";
  EXPECT_EQ(shown_run(finding), 1);
  finding.traces.resize(2);
  EXPECT_EQ(shown_run(finding), 2);
}

TEST(WebFiles, BundlesEachModuleOnceAndBeforeItsUse) {
  const std::string script = bundled_script("main.js");
  EXPECT_EQ(all_between(script, "export class Run ", "{").size(), 1);
  EXPECT_LT(script.find("export class View "), script.find("function startPlayer"));
  EXPECT_THROW(web_file("none.js"), std::out_of_range);
}

TEST(PageLinks, AreRelativeAndCanNameNoScheme) {
  EXPECT_EQ(link_between("out/index.html", "out/findings/a-1.html"), "findings/a-1.html");
  EXPECT_EQ(link_between("pages/x/../table.html", "./out/a.html"), "../out/a.html");
  EXPECT_EQ(link_between("p.html", "javascript:a b#?%é/f.html"), "javascript%3Aa%20b%23%3F%25%C3%A9/f.html");
}

TEST(AreaChart, KeepsOneLongFrameAmongAMillionInLittleSpace) {
  std::vector<double> frames_ms(1'000'000, 10);
  frames_ms[777'777] = 1000;
  Html html("", "sheet.css");
  area_chart(html, frames_ms, ChartRange{}.with(frames_ms), "");
  const std::string outline = all_between(html.finish(), R"( d=")", "\"").at(0);
  EXPECT_EQ(all_between(outline, "V1.0", "h").size(), 1);
  EXPECT_LT(outline.size(), 10'000);
}

TEST(LoopsPage, ShowsEachPolicyAndBothSpirals) {
  LoopComparison comparison{.trial = {.frames_ms = {10, 500}, .step_cost_ms = 20}};
  comparison.policies = {{.policy = "locked", .most_steps = 7, .drift_ms = -433.26, .drifts_ms = {6, -433.26}}};
  // The verdict speaks of these two.
  for (const char* policy : {"accumulator", "variable-step"})
    comparison.policies.push_back({.policy = policy, .drifts_ms = {0, 0}});
  comparison.spirals = {{.frames_ms = {10}, .game_speed = 0.5}, {.frames_ms = {10, 9e4}, .froze = true}};
  const std::string page = loops_page(comparison, markup_as_text);
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  const auto cells = all_between(page, R"(<td class="number">)", "<");
  ASSERT_EQ(cells.size(), 15U);
  EXPECT_THAT(std::vector(cells.begin(), cells.begin() + 5), testing::ElementsAre("-433.3", "7", "0.0", "0.0", "-"));
  EXPECT_THAT(page, HasSubstr("With the cap, it runs at 50% speed"));
  EXPECT_THAT(page, HasSubstr("Without it, it freezes in frame 2"));
}

TEST(SurveyPage, LinksEachFailureAndKeepsNamesAsText) {
  const std::string& text = markup_as_text;
  const CheckResult failed{.property = text, .verdict = Verdict::Fail, .cases = 4, .failed = 1, .message = text};
  const Survey survey{
      .properties = {text},
      .engines = {{.label = text, .properties = {{.result = failed, .saved = {{.page_path = "out/f.html"}}}}},
                  {.label = "unsaved", .problem = text, .properties = {{.result = failed}}}},
      .not_set_up = {text}};
  const std::string page = survey_page(survey, "pages/table.html");
  EXPECT_THAT(links_of(page), testing::ElementsAre("../out/f.html", "../out/f.html"));
  EXPECT_THAT(page, HasSubstr("fail 25%"));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, Not(HasSubstr(R"(id="x")")));
}

TEST(CampaignPage, LinksEachFindingsPageOrElseItsFileAndKeepsNamesAsText) {
  const ScratchFolder folder;
  folder.write("findings/world.html", "page");
  const std::string& text = markup_as_text;
  const FuzzFinding found{.finding = {.property = text, .violation = {.message = text}, .scenarios = {world_of(1)}}};
  CampaignResult result{.engine = text, .problem = text, .targets = {{.name = text, .cases = 41}}};
  result.findings = {{found, FindingStatus::New, folder.path("findings/world.json"), true, text},
                     {found, FindingStatus::Fixed, folder.path("findings/bytes.json"), true},
                     {found, FindingStatus::New, folder.path("findings/lost.json"), false}};
  const std::string page = campaign_page(result, folder.path("index.html"));
  EXPECT_THAT(links_of(page), testing::ElementsAre("findings/world.html", "findings/bytes.json"));
  EXPECT_THAT(all_between(page, "<b>", "</b>"), testing::ElementsAre("2", "0", "1", "41"));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, Not(HasSubstr(R"(id="x")")));
}

}  // namespace
}  // namespace tickcheck
