// A whole check in one forked copy of this program.
#pragma once

#include <optional>
#include <string>

#include "engines/host/isolated.hpp"

namespace tickcheck {

struct ForkedCheck {
  std::optional<CheckResult> result;
  std::string failure;  // why there is no result, such as "hung for 10 s"
};

// `timeout_s` bounds each run of a scenario. Throws what `check` would.
ForkedCheck try_check_in_fork(const Property& property, const EngineMaker& make, const CheckSettings& settings,
                              double timeout_s);

}  // namespace tickcheck
