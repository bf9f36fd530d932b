// A comparison of loop policies, for people and for programs.
#pragma once

#include <string>

#include "loops/comparison.hpp"

namespace tickcheck {

std::string loops_text(const LoopComparison& comparison);
std::string loops_json(const LoopComparison& comparison);

}  // namespace tickcheck
