// What the program takes from fuzz/commands/, which defines these. The build links the two.
#pragma once

#include <memory>
#include <string_view>

#include "app/command.hpp"
#include "app/engine_choice.hpp"

namespace tickcheck {

std::unique_ptr<Command> make_fuzz_command();
std::unique_ptr<Command> make_score_command();

// Whether only the fuzzer can run the finding in this text again: one of a sanitizer, a reader or the API.
bool needs_fuzzer(std::string_view text, std::string_view source);

// A sanitizer's report goes to standard error.
CheckResult replay_in_fuzzer(std::string_view text, const Options& options, const EngineChoice& choice,
                             const Context& context);

}  // namespace tickcheck
