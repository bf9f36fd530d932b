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

// Runs the property `expectations` on each scenario or worked case in a file, as `check_as_test` would. It passes if
// all of them do. Throws InputError if the file cannot be read.
TestOutcome check_expectations_as_test(Engine& engine, const std::string& path, CheckSettings settings = {});

}  // namespace tickcheck
