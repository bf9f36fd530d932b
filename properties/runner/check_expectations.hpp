// How `check` runs the property `expectations`: on the given scenarios alone, each exactly as it is written.
#pragma once

#include <span>
#include <string>

#include "tickcheck/check.hpp"

namespace tickcheck {

// A finding holds its scenario unshrunk, with only the expectation that failed. Earlier findings are not tried, since
// the user may have changed what is expected since.
CheckResult check_expectations(Engine& engine, const Greeting& greeting, const CheckSettings& settings);

// Puts the source of its scenario, such as the name of a file, into the message of each failure and doubt.
void name_failed_cases(CheckResult& result, std::span<const Scenario> scenarios, std::span<const std::string> sources);

}  // namespace tickcheck
