#include "runner/shrink_rules.hpp"

#include "model/edit.hpp"
#include "model/fit.hpp"
#include "model/validate.hpp"

namespace tickcheck {

bool ShrinkRules::allow(const Scenario& scenario) const {
  // An adapter need not expect a world with nothing to move, or no time to move it in.
  return duration(scenario) > 0 && count_movers(scenario) > 0 && is_valid(scenario) && !misfit(scenario, engine) &&
         (!stay_within_limits || stays_within_limits(scenario, engine));
}

}  // namespace tickcheck
