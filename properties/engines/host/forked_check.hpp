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

// `timeout_s` bounds each run of a scenario, and `start_timeout_s` the making of the engine. Throws what `check` would.
ForkedCheck try_check_in_fork(const Property& property, const EngineMaker& make, const CheckSettings& settings,
                              double timeout_s, double start_timeout_s);

}  // namespace tickcheck
