// With its default budget, each property must catch its own faults, and pass the engine when none is on.
// The faults that no small world shows are of another class, and are in large_faults_test.cpp.
#include <gtest/gtest.h>

#include <set>

#include "engines/samples/mutant/mutant.hpp"
#include "properties/engines/verdicts/verdicts.hpp"

namespace tickcheck::sketch {
namespace {

std::unique_ptr<Engine> mutant_with(std::string_view fault) {
  return mutant_entry().make({{"fault", std::string(fault)}});
}

void expect_clean_engine_passes(const CheckSettings& settings) {
  for (const Property* property : builtin_properties()) {
    const CheckResult result = check(*property, *mutant_with("none"), settings);
    EXPECT_TRUE(result.verdict == Verdict::Pass) << describe(result);
  }
}

TEST(Mutant, PassesWithEverySwitchOff) { expect_clean_engine_passes({.cases = 500}); }
TEST(FullMutant, PassesWithEverySwitchOff) { expect_clean_engine_passes({.cases = 10'000, .seed = 2}); }

TEST(Mutant, HasFaultsForEveryProperty) {
  std::set<std::string_view> aimed_at;
  std::set<std::string_view> properties;
  for (const auto& fault : mutant_faults()) aimed_at.insert(fault.property);
  for (const Property* property : builtin_properties()) properties.insert(property->name());
  EXPECT_EQ(aimed_at, properties);
}

class PlantedFault : public testing::TestWithParam<mutant::FaultInfo> {};

TEST_P(PlantedFault, IsCaughtWithAtMostFourBodies) {
  const Property& property = *find_property(GetParam().property);
  const CheckResult result = check(property, *mutant_with(GetParam().name));
  ASSERT_TRUE(result.verdict == Verdict::Fail) << describe(result);
  EXPECT_LE(bodies_in(*result.finding), 4U) << describe(result);
  const CheckResult without_fault = replay(property, *mutant_with("none"), *result.finding);
  EXPECT_TRUE(without_fault.verdict != Verdict::Fail) << describe(without_fault);
}

INSTANTIATE_TEST_SUITE_P(, PlantedFault, testing::ValuesIn(mutant_faults().begin(), mutant_faults().end()),
                         [](const auto& fault) { return test_name(fault.param.name); });

}  // namespace
}  // namespace tickcheck::sketch
