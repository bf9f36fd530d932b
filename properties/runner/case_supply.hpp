// The cases of one check, in order: earlier findings, the user's scenarios, then generated ones.
#pragma once

#include "generate/growth.hpp"
#include "tickcheck/check.hpp"
#include "tickcheck/rapidcheck.hpp"

namespace tickcheck {

class CaseSupply {
 public:
  // All three outlive it.
  CaseSupply(const Property& property, const Greeting& engine, const CheckSettings& settings);

  // Nothing if no case could be made within the engine's limits.
  std::optional<Scenario> next();

 private:
  Scenario generate(std::uint64_t index) const;

  const Property& property_;
  const Greeting& engine_;
  std::uint64_t seed_;
  rc::Gen<Scenario> generator_;
  std::vector<const Scenario*> given_;
  std::vector<Seedbed> seedbeds_;
  std::size_t supplied_ = 0;
};

}  // namespace tickcheck
