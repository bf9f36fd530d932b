// Reading what a sanitizer or libFuzzer prints as a process dies.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "campaign/fuzz_finding.hpp"

namespace tickcheck {

// None if the log holds no such report. The kind says what happened and in which function, such as
// "heap-buffer-overflow in Grid::insert", so it is the same for every input that shows the fault.
std::optional<FuzzFinding> crash_in_log(std::string_view log, std::string_view target, std::string input);

// For a process that ended in a case, and printed no report.
FuzzFinding silent_crash(std::string_view how, std::string_view target, std::string input);

}  // namespace tickcheck
