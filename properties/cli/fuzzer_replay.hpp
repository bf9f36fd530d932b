// Replaying a finding that only the fuzzer can run: of a sanitizer, a reader or the API.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/engine_choice.hpp"
#include "cli/report_output.hpp"

namespace tickcheck {

// The flags by which the fuzzer makes the same engine.
std::vector<std::string> fuzzer_flags(const EngineChoice& choice);

// Does nothing, and gives none, for any other finding. A sanitizer's report goes to standard error.
std::optional<ExitStatus> replay_in_fuzzer(const std::string& path, const EngineChoice& choice,
                                           const ReportOutput& output, const Context& context);

}  // namespace tickcheck
