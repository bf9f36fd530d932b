// A result for a person to read, in any test framework. It is in tickcheck::gtest, but needs no GoogleTest.
#pragma once

#include <string>

#include "tickcheck/check.hpp"

namespace tickcheck {

// The verdict in words; for a failure, with the seed and the shrunk world.
std::string describe_result(const CheckResult& result);

}  // namespace tickcheck
