// The cases of one check, in order: earlier findings, the user's scenarios, then generated ones.
#pragma once

#include "generate/base_scenario.hpp"
#include "tickcheck/check.hpp"
#include "tickcheck/rapidcheck.hpp"

namespace tickcheck {

class CaseSupply {
 public:
  // All three outlive it.
  CaseSupply(const Property& property, const Greeting& engine, const CheckSettings& settings);

  // Nothing if no case could be made within the engine's limits.
  std::optional<Scenario> next();
  // What the last case grew from. Null if there are no files to grow from.
  const BaseScenario* base_scenario() const {
    return base_scenarios_.empty() ? nullptr : &base_scenarios_[last_base_scenario_];
  }

 private:
  std::optional<Scenario> generate(std::uint64_t index);

  const Property& property_;
  const Greeting& engine_;
  std::uint64_t seed_;
  rc::Gen<Scenario> generator_;
  std::vector<std::pair<const Scenario*, std::size_t>> given_;  // each with the index of its base scenario
  std::vector<BaseScenario> base_scenarios_;
  std::size_t supplied_ = 0;
  std::size_t last_base_scenario_ = 0;
};

}  // namespace tickcheck
