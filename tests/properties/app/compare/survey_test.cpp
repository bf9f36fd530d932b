#include "app/compare/survey.hpp"

#include <gmock/gmock.h>

namespace tickcheck {
namespace {

using testing::HasSubstr;

CheckResult failure(std::int64_t failed, std::int64_t cases, double size = 0, const std::string& unit = "") {
  return {.property = "p",
          .verdict = Verdict::Fail,
          .cases = cases,
          .failed = failed,
          .worst_size = size,
          .message = "it drifted",
          .finding = Finding{.violation = {.unit = unit}}};
}

TEST(Survey, AShareIsNeverRoundedToNoneOrAll) {
  EXPECT_EQ(describe_share(failure(1, 100'000)), "fail <0.1%");
  EXPECT_EQ(describe_share(failure(1, 500)), "fail 0.2%");
  EXPECT_EQ(describe_share(failure(185, 500)), "fail 37%");
  EXPECT_EQ(describe_share(failure(499, 500)), "fail 99%");
  EXPECT_EQ(describe_share(failure(500, 500)), "fail 100%");
  EXPECT_EQ(describe_share({.verdict = Verdict::Skipped}), "skipped");
}

TEST(Survey, ATinyFaultDoesNotLookLikeALargeOne) {
  EXPECT_EQ(describe_worst_size(failure(1, 1, 1e-9, "px")), "1e-09 px");
  EXPECT_EQ(describe_worst_size(failure(1, 1, 3.74, "steps")), "3.7 steps");
  EXPECT_EQ(describe_worst_size(failure(1, 1, 1295.2, "px")), "1295 px");
  EXPECT_EQ(describe_worst_size(failure(1, 1)), "");
}

TEST(Survey, AnEnginesTextStaysText) {
  const Survey survey{
      .cases = 2,
      .properties = {"p"},
      .engines = {{.label = "a|<b>\n\x1b",
                   .properties = {{.result = failure(1, 2, 30, "px"), .saved = {{"my (out)/f.json"}}}}}}};
  const std::string markdown = format_survey_markdown(survey);
  EXPECT_THAT(markdown, testing::StartsWith("| property | a\\|\\<b\\>"));
  EXPECT_THAT(markdown, HasSubstr("|\n| --- | --- |\n| p | [fail 50%, 30 px](my%20%28out%29/f.json) |\n"));
  EXPECT_THAT(markdown + format_survey_text(survey), testing::Not(HasSubstr("\x1b")));
}

TEST(SurveyFamilies, CountSinkingApartFromCrossing) {
  const CheckResult result{.property = "no-tunneling",
                           .verdict = Verdict::Fail,
                           .cases = 100,
                           .failed = 44,
                           .worst_size = 12,
                           .finding = Finding{.violation = {.kind = "crossed-wall", .size = 30, .unit = "px"}},
                           .counts = {{"crossed-wall", 1, 12, "px"},
                                      {"inside-wall", 40, 3, "px"},
                                      {"sank-through-body", 2, 9, "px"},
                                      {"engine-crash", 1}}};
  const Survey survey{.properties = {"no-tunneling"}, .engines = {{.properties = {{result}}}}};
  const std::vector<FamilyRow> rows = family_rows(survey, 0);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0].name + ": " + rows[0].cells.at(0), "crossing: 3%, 30 px");
  EXPECT_EQ(rows[1].name + ": " + rows[1].cells.at(0), "sinking: 40%, 3 px");
  EXPECT_EQ(describe_worst_size(result), "30 px") << "it is never less than the finding's own";
  EXPECT_EQ(describe_counts(result), "40 inside-wall, 2 sank-through-body, 1 crossed-wall, 1 engine-crash");
}

TEST(SurveyFamilies, ARunThatWasStoppedGivesNoShare) {
  EXPECT_EQ(describe_share({.verdict = Verdict::Fail, .cases = 41, .failed = 3, .stopped_early = true}),
            "fail 3 of 41, stopped");
}

}  // namespace
}  // namespace tickcheck
