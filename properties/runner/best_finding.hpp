// From the cases that failed in one way to the finding that shows it best.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>

#include "runner/case_supply.hpp"
#include "runner/confirm.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

// One property on one engine: what the search and the shrinking share.
struct CheckContext {
  const Property& property;
  Engine& engine;
  const Greeting& greeting;
  const CheckSettings& settings;
  Confirmer& confirmer;
};

struct FailedCase {
  Evaluation failed;
  const BaseScenario* base_scenario = nullptr;
  int tries_to_show = 1;
};

Finding finding_of(const CheckContext& context, FailedCase each);

// Thirty timeouts' worth: a hang costs a whole one at each step.
inline double default_shrink_seconds(double timeout_s) { return std::clamp(30 * timeout_s, 10.0, 60.0); }

// Gives the next case that may fail in the same way, until it has no more.
using SpareCases = std::function<std::optional<SuppliedCase>()>;

// Shrinks a confirmed failure. Shrinking can stall on one case where another would go further, so a result that is
// large, too faint to see, or begins with an overlap is held against a few of the spare cases.
Finding best_finding(const CheckContext& context, FailedCase first, const SpareCases& spares, double seconds);

}  // namespace tickcheck
