// What a pass covered, in words.
#pragma once

#include <string>

#include "report/report.hpp"

namespace tickcheck {

// Sentences on one line, each followed by a space. Empty if there is nothing to say.
std::string describe_coverage(const Coverage& coverage);

// Whole lines, about all the properties that were run to their end.
std::string describe_coverage(const Report& report);

}  // namespace tickcheck
