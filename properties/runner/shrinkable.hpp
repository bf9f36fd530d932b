// Our shrinks, as RapidCheck's lazy tree.
#pragma once

#include <rapidcheck/Shrinkable.h>

#include <memory>

#include "tickcheck/greeting.hpp"

namespace tickcheck {

struct ShrinkRules {
  Greeting engine;
  bool keep_places = false;
  // False for a case that was never sure to stay within the engine's limits, such as a user's long scenario.
  bool stay_within_limits = true;

  bool allow(const Scenario& scenario) const;
};

// Every shrink is allowed by the rules, and simpler than its parent. They begin at edit `first_edit` and go round, so
// that a search can go on from where it last succeeded.
struct ShrunkCase {
  Scenario scenario;
  std::size_t first_edit = 0;
};
rc::Shrinkable<ShrunkCase> shrinkable_case(ShrunkCase start, const std::shared_ptr<const ShrinkRules>& rules);

}  // namespace tickcheck
