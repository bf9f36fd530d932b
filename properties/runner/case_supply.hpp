// The cases of one check, in order: earlier findings, the user's scenarios, then generated ones.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "generate/base_scenario.hpp"
#include "generate/reach.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

struct SuppliedCase {
  std::optional<Scenario> scenario;             // nothing if none could be made within the engine's limits
  const BaseScenario* base_scenario = nullptr;  // what it grew from, if there are files to grow from
};

class CaseSupply {
 public:
  // All three must outlive it.
  CaseSupply(const Property& property, const Greeting& engine, const CheckSettings& settings);

  // How many a check runs: the earlier findings, and then `cases`, or all the user's scenarios if those are more.
  std::int64_t count() const { return count_; }
  // The same for the same index, which may be past the count.
  // A large one is of size `reach` at most.
  SuppliedCase at(std::int64_t index, int reach) const;
  // Nothing for an ordinary case.
  std::optional<Enlargement> enlargement_at(std::int64_t index) const;

 private:
  struct Given {
    const Scenario* scenario;
    std::size_t base_scenario;
  };

  const BaseScenario* base_scenario(std::size_t index) const;

  const Property& property_;
  const Greeting& engine_;
  std::uint64_t seed_;
  int reach_;
  std::vector<Given> given_;
  std::vector<BaseScenario> base_scenarios_;
  std::int64_t count_ = 0;
};

}  // namespace tickcheck
