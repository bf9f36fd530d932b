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

}  // namespace
}  // namespace tickcheck
