#include "runner/case_supply.hpp"

#include <rapidcheck/Random.h>

#include <algorithm>

#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/fit.hpp"
#include "support/hash.hpp"

namespace tickcheck {

CaseSupply::CaseSupply(const Property& property, const Greeting& engine, const CheckSettings& settings)
    : property_(property), engine_(engine), seed_(settings.seed), reach_(settings.reach) {
  for (const Finding& finding : settings.earlier) {
    if (finding.property != property.name() || finding.scenarios.empty()) continue;
    if (!misfit(finding.scenarios.front(), engine)) given_.push_back({&finding.scenarios.front(), 0});
  }
  const std::int64_t findings = std::ssize(given_);
  for (const Scenario& scenario : settings.grow_from) {
    if (count_movers(scenario) > 0 && duration(scenario) > 0 && !misfit(scenario, engine)) {
      given_.push_back({&scenario, base_scenarios_.size()});
    }
    base_scenarios_.emplace_back(scenario);
  }
  count_ = std::max<std::int64_t>(findings + std::min(settings.cases, INT64_MAX - findings), std::ssize(given_));
}

const BaseScenario* CaseSupply::base_scenario(std::size_t index) const {
  return base_scenarios_.empty() ? nullptr : &base_scenarios_[index % base_scenarios_.size()];
}

std::optional<Enlargement> CaseSupply::enlargement_at(std::int64_t index) const {
  if (!base_scenarios_.empty()) return std::nullopt;
  return enlargement_of({.index = index - std::ssize(given_), .reach = reach_});
}

SuppliedCase CaseSupply::at(std::int64_t index, int reach) const {
  if (index < std::ssize(given_)) {
    SuppliedCase given{*given_[index].scenario, base_scenario(given_[index].base_scenario)};
    given.scenario->expect.clear();  // a property changes and shrinks its cases, and they would no longer hold
    return given;
  }
  const std::uint64_t generated = index - given_.size();
  // The name gives each property cases of its own, whichever others run.
  rc::Random random(rc::Random::Key{seed_, fnv1a<std::uint64_t>(property_.name()), generated, 0});
  SuppliedCase made{std::nullopt, base_scenario(generated)};
  if (made.base_scenario != nullptr) {
    Dice dice(random.next());
    made.scenario = made.base_scenario->grow(property_, engine_, dice);
  } else {
    made.scenario =
        property_.generate({.seed = random.next(), .index = index - std::ssize(given_), .reach = reach}, engine_);
  }
  if (made.scenario && (!is_fair_case(*made.scenario, engine_) || count_movers(*made.scenario) == 0)) {
    made.scenario.reset();
  }
  return made;
}

}  // namespace tickcheck
