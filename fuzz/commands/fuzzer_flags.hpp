#pragma once

#include <string>
#include <vector>

#include "app/engine_choice.hpp"

namespace tickcheck {

// The flags by which the fuzzer makes the same engine.
std::vector<std::string> fuzzer_flags(const EngineChoice& choice);

}  // namespace tickcheck
