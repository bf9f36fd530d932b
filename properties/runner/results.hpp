// Filling in findings and results.
#pragma once

#include <cstdint>
#include <string>

#include "runner/evaluate.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

// `greeting` is what the case was judged with, so it has the user's epsilon and tolerance.
Finding make_finding(const Property& property, const Engine& engine, const Greeting& greeting, Evaluation failed,
                     std::uint64_t seed);

// Each sets the verdict and the message to match. A failure outranks a doubt, and the first outranks later ones.
void add_failure(CheckResult& result, FailedKind kind);
void add_doubt(CheckResult& result, Doubt doubt);

// Call it in a `catch` around the property's own code. It throws again what is no fault of the property.
std::string describe_property_exception(const Property& property, std::uint64_t seed);

}  // namespace tickcheck
