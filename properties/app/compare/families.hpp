// Some properties fail in ways that say very different things about an engine, so a survey counts those apart.
#pragma once

#include "tickcheck/check.hpp"

namespace tickcheck {

// Such as "crossing" and "sinking". None for a property that is not divided.
std::vector<std::string_view> families_of(std::string_view property);

// The result as it would be if only that family's kinds were failures.
CheckResult only_family(const CheckResult& result, std::string_view family);

}  // namespace tickcheck
