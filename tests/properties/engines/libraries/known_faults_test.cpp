// The faults that these libraries are known to have are found, and what they do hold passes.
#include <gmock/gmock.h>

#include <map>

#include "properties/engines/libraries/real_engine.hpp"
#include "properties/engines/verdicts/verdicts.hpp"

namespace tickcheck::sketch {
namespace {

class KnownFaults : public RealEngine {
 protected:
  CheckResult try_property(std::string_view name, std::int64_t cases) {
    return check(*find_property(name), *engine, {.cases = cases});
  }
};
INSTANTIATE_TEST_SUITE_P(Linked, KnownFaults, linked_engines(), engine_name);
INSTANTIATE_TEST_SUITE_P(FullNpm, KnownFaults, npm_engines(), engine_name);

TEST_P(KnownFaults, AreFound) {
  const std::multimap<std::string, std::string> faults = {
      {"box2d", "no-phantom-hits"},     {"chipmunk", "no-phantom-hits"}, {"chipmunk", "no-tunneling"},
      {"bullet", "no-tunneling"},       {"ode", "no-tunneling"},         {"physx", "no-phantom-hits"},
      {"box2d3", "no-phantom-hits"},    {"rapier", "no-phantom-hits"},   {"phaser", "no-tunneling"},
      {"phaser", "frame-independence"}, {"matter", "no-tunneling"}};
  std::vector<std::string> properties{"order-independence"};
  for (const auto& [name, property] : faults) {
    if (name == GetParam()) properties.push_back(property);
  }
  for (const std::string& property : properties) {
    const CheckResult result = try_property(property, 500);
    ASSERT_TRUE(result.verdict == Verdict::Fail) << describe(result);
    EXPECT_THAT(result.finding->violation.kind, testing::Not(testing::StartsWith("engine-"))) << describe(result);
    EXPECT_TRUE(replay(*find_property(property), *engine, *result.finding).verdict == Verdict::Fail) << property;
  }
}

// A failure of one of these would be the adapter's.
TEST_P(KnownFaults, AreNotInTheAdapter) {
  for (const char* property : {"determinism", "input-latency", "bounded-steps", "time-accounting", "rollback"}) {
    const CheckResult result = try_property(property, 200);
    // Matter goes on parting two bodies after they are apart, so a body strays from what its inputs say.
    if (GetParam() == "matter" && std::string_view(property) == "input-latency") {
      EXPECT_THAT(describe(try_property(property, 2000)), testing::HasSubstr("an earlier collision still moves it"));
      continue;
    }
    const bool applies = !find_property(property)->why_skipped(engine->greeting());
    EXPECT_TRUE(result.verdict == (applies ? Verdict::Pass : Verdict::Skipped)) << describe(result);
  }
}

}  // namespace
}  // namespace tickcheck::sketch
