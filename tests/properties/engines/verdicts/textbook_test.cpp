#include <gtest/gtest.h>

#include "engines/samples/textbook/textbook.hpp"
#include "properties/engines/verdicts/verdicts.hpp"

namespace tickcheck::sketch {
namespace {

void expect_small_finding(const std::string& collision, std::string_view property_name) {
  const auto engine = textbook_entry().make({{"collision", collision}});
  const Property& property = *find_property(property_name);
  const CheckResult result = check(property, *engine);
  ASSERT_TRUE(result.verdict == Verdict::Fail) << collision << ", " << describe(result);
  EXPECT_LE(bodies_in(*result.finding), 4U) << collision << ", " << describe(result);
  EXPECT_TRUE(replay(property, *engine, *result.finding).verdict == Verdict::Fail) << describe(result);
}

TEST(Textbook, FailsTheFirstFourPropertiesByDefault) {
  for (const char* property : {"no-tunneling", "order-independence", "no-dead-updates", "frame-independence"}) {
    expect_small_finding(textbook_entry().options.at(0).default_value, property);
  }
}

TEST(Textbook, NoRecipeStopsTunneling) {
  for (const char* collision : {"discrete", "swept", "speed-cap"}) expect_small_finding(collision, "no-tunneling");
}

TEST(Textbook, TheSweepHitsPhantoms) { expect_small_finding("swept", "no-phantom-hits"); }

}  // namespace
}  // namespace tickcheck::sketch
