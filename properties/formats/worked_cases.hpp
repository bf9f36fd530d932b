// Worked cases: {"name", "about", "scenario", "expect"}, either alone in a file or one on each line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

struct WorkedCase {
  std::string source;  // for messages: the file, the line and the name
  Scenario scenario;   // valid, and with the case's `expect` list
};

// Throws an InputError that names `path`, the place and the cause.
std::vector<WorkedCase> parse_worked_cases(std::string_view text, std::string_view path);

}  // namespace tickcheck
