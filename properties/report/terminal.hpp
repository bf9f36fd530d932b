// A report for a person to read. All of it is printable.
#pragma once

#include <string>

#include "report/report.hpp"

namespace tickcheck {

// Such as "reference (broadphase=grid, collision=swept)".
std::string describe_engine(const std::string& name, const Options& options);

// What happened, the world in which it did, and how to replay it. That is for the first kind that is not a known fault;
// each other kind gets a line or two.
std::string describe_failure(const Report& report, const PropertyReport& property);

// Empty unless the run failed.
std::string describe_flags_to_accept(const Report& report);

// The table of verdicts, and a last line that sums it up.
std::string describe_verdicts(const Report& report);

// Broken into lines for a terminal. Empty if there is none.
std::string describe_advice(const Finding& finding, const std::string& indent);

}  // namespace tickcheck
