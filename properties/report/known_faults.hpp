// The failures that --expect-fail accepts.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/check.hpp"

namespace tickcheck {

// Of one property.
struct KnownFaults {
  bool any_kind = false;  // but for a crash, a hang or an error, which must be named
  std::set<std::string> kinds;

  bool empty() const { return !any_kind && kinds.empty(); }
  bool accepts(const std::string& kind) const;
  // Those that a run through all of its cases did not meet, each as PROPERTY or PROPERTY:KIND.
  std::vector<std::string> gone_from(const CheckResult& result) const;
};

// The PROPERTY of PROPERTY or PROPERTY:KIND.
std::string_view property_of_fault(std::string_view fault);

// Those of the list that are about this property. Throws InputError for a colon with no kind after it.
KnownFaults known_faults_of(std::string_view property, const std::vector<std::string>& faults);

}  // namespace tickcheck
