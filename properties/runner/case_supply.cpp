#include "runner/case_supply.hpp"

#include <rapidcheck/Random.h>

#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/fit.hpp"
#include "support/hash.hpp"

namespace tickcheck {

CaseSupply::CaseSupply(const Property& property, const Greeting& engine, const CheckSettings& settings)
    : property_(property), engine_(engine), seed_(settings.seed), generator_(gen::cases(property, engine)) {
  for (const Finding& finding : settings.earlier) {
    if (finding.property != property.name() || finding.scenarios.empty()) continue;
    if (!misfit(finding.scenarios.front(), engine)) given_.emplace_back(&finding.scenarios.front(), 0);
  }
  for (const Scenario& scenario : settings.grow_from) {
    if (count_movers(scenario) > 0 && duration(scenario) > 0 && !misfit(scenario, engine)) {
      given_.emplace_back(&scenario, base_scenarios_.size());
    }
    base_scenarios_.emplace_back(scenario);
  }
}

std::optional<Scenario> CaseSupply::next() {
  if (supplied_ < given_.size()) {
    last_base_scenario_ = given_[supplied_].second;
    return *given_[supplied_++].first;
  }
  std::optional<Scenario> scenario = generate(supplied_++ - given_.size());
  if (!scenario || !is_fair_case(*scenario, engine_) || count_movers(*scenario) == 0) return std::nullopt;
  return scenario;
}

std::optional<Scenario> CaseSupply::generate(std::uint64_t index) {
  // The name gives each property cases of its own, whichever others run.
  const rc::Random random(rc::Random::Key{seed_, fnv1a<std::uint64_t>(property_.name()), index, 0});
  if (base_scenarios_.empty()) return generator_(random).value();
  Dice dice(rc::Random(random).next());
  last_base_scenario_ = index % base_scenarios_.size();
  return base_scenario()->grow(property_, engine_, dice);
}

}  // namespace tickcheck
