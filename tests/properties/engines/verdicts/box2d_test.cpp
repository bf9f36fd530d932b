#include <gtest/gtest.h>

#include "engines/libraries/box2d.hpp"
#include "properties/engines/verdicts/verdicts.hpp"

namespace tickcheck::sketch {
namespace {

class Box2dVerdicts : public testing::Test {
 protected:
  void SetUp() override {
    if (!box2d_entry().make) GTEST_SKIP() << "libbox2d-dev is not installed";
  }
  static CheckResult try_property(std::string_view name, const CheckSettings& settings = {}) {
    return check(*find_property(name), *box2d_entry().make({{"continuous", "off"}}), settings);
  }
};

TEST_F(Box2dVerdicts, DependsOnCreationOrder) {
  const CheckResult result = try_property("order-independence");
  ASSERT_TRUE(result.verdict == Verdict::Fail) << describe(result);
  EXPECT_LE(bodies_in(*result.finding), 4U) << describe(result);
}

TEST_F(Box2dVerdicts, HoldsWhatItPromises) {
  for (const char* property : {"determinism", "input-latency"}) {
    const CheckResult result = try_property(property, {.cases = 500});
    EXPECT_TRUE(result.verdict == Verdict::Pass) << describe(result);
  }
}

}  // namespace
}  // namespace tickcheck::sketch
