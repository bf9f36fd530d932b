// Replaying a finding that only the fuzzer can run: of a sanitizer, a reader or the API.
#pragma once

#include <string>
#include <vector>

#include "campaign/fuzz_finding.hpp"
#include "cli/engine_choice.hpp"

namespace tickcheck {

// The flags by which the fuzzer makes the same engine.
std::vector<std::string> fuzzer_flags(const EngineChoice& choice);

// A sanitizer's report goes to standard error.
CheckResult replay_in_fuzzer(const FuzzFinding& found, const Options& options, const EngineChoice& choice,
                             const Context& context);

}  // namespace tickcheck
