// Results for a person to read, in any test framework. None of this needs GoogleTest.
#pragma once

#include <string>

#include "tickcheck/check.hpp"

namespace tickcheck {

// The verdict in words; for a failure, with the seed and the shrunk world.
std::string describe_result(const CheckResult& result);

// The JSON that `tickcheck run` and `tickcheck view` take.
std::string describe_scenario(const Scenario& scenario);

struct TestOutcome {
  bool passed = false;  // it held, or failed as `expect_fail` says. A skipped or inconclusive property has not passed
  std::string text{};
};

// As `check`, but findings are saved, and `seed` and `max_success` in the environment variable RC_PARAMS take the place
// of the settings' seed and cases. Throws InputError if that variable cannot be read.
TestOutcome check_as_test(const Property& property, Engine& engine, const CheckSettings& settings = {});

}  // namespace tickcheck
