// Reruns that test a guess at a finding's cause.
#pragma once

#include "tickcheck/check.hpp"

namespace tickcheck {

// Runs changed worlds, and says what they showed. Empty if no rerun can tell.
std::string test_the_cause(const Property& property, Engine& engine, const Greeting& greeting, const Finding& finding);

}  // namespace tickcheck
