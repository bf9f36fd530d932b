// A comparison of loop policies, as a page.
#pragma once

#include <string>

#include "app/loops/comparison.hpp"

namespace tickcheck {

std::string loops_page(const LoopComparison& comparison, const std::string& source);

}  // namespace tickcheck
