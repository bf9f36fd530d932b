// No property may fail a correct engine, or pass it without having tried anything.
#include <gtest/gtest.h>

#include "correct_engines/correct_engines.hpp"
#include "properties/engines/verdicts/verdicts.hpp"

namespace tickcheck::sketch {
namespace {

// The cases are shared over the properties that the engine can be sent.
void expect_no_alarm(const std::string& name, std::int64_t cases, std::uint64_t seed) {
  const auto engine = correct::make_engine(name);
  const auto properties = properties_held_by(*engine);
  ASSERT_FALSE(properties.empty());
  for (const Property* property : properties) {
    // These engines test every pair, so larger worlds would take most of the time. The reference is given those.
    const CheckResult result =
        check(*property, *engine, {.cases = cases / std::ssize(properties) + 1, .seed = seed, .reach = 256});
    EXPECT_TRUE(result.verdict == Verdict::Pass) << describe(result);
  }
}

class CorrectEngine : public testing::TestWithParam<std::string> {};
class FullCorrectEngine : public CorrectEngine {};

TEST_P(CorrectEngine, RaisesNoAlarm) { expect_no_alarm(GetParam(), 3000, 1); }
TEST_P(FullCorrectEngine, RaisesNoAlarm) { expect_no_alarm(GetParam(), 100'000, 2); }

TEST(EnginesThatStopDead, StickToFaces) {
  for (const char* name : {"stop-dead", "variable-step"}) {
    const CheckResult result = check(*find_property("contact-response"), *correct::make_engine(name));
    ASSERT_TRUE(result.finding) << describe(result);
    EXPECT_EQ(result.finding->violation.kind, "sticks") << describe(result);
  }
}

TEST(EngineInListOrder, BreaksOrderIndependenceAlone) {
  const auto engine = correct::make_engine("in-list-order");
  for (const Property* property : properties_for(*engine)) {
    const CheckResult result = check(*property, *engine, {.cases = 300});
    const Verdict right = property->name() == "order-independence" ? Verdict::Fail : Verdict::Pass;
    EXPECT_TRUE(result.verdict == right) << describe(result);
  }
}

std::string engine_test_name(const testing::TestParamInfo<std::string>& engine) { return test_name(engine.param); }

INSTANTIATE_TEST_SUITE_P(, CorrectEngine, testing::ValuesIn(correct::engine_names()), engine_test_name);
INSTANTIATE_TEST_SUITE_P(, FullCorrectEngine, testing::ValuesIn(correct::engine_names()), engine_test_name);

}  // namespace
}  // namespace tickcheck::sketch
