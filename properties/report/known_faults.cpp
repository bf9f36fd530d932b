#include "report/known_faults.hpp"

#include <algorithm>

#include "runner/minimise.hpp"
#include "support/suggest.hpp"

namespace tickcheck {

bool KnownFaults::accepts(const std::string& kind) const {
  // To fight on is one way of living without hp.
  if (kind == "fights-on" && kinds.contains("lives-without-hp")) return true;
  return kinds.contains(kind) || (any_kind && !is_engine_fault(kind));
}

std::vector<std::string> KnownFaults::gone_from(const CheckResult& result) const {
  if (result.stopped_early) return {};
  std::vector<std::string> met = result.standing_kinds;
  for (const FailedKind& each : result.kinds) met.push_back(each.finding.violation.kind);
  for (const Doubt& doubt : result.doubts) met.push_back(doubt.kind);
  std::vector<std::string> gone;
  if (any_kind && std::ranges::all_of(met, is_engine_fault)) gone.push_back(result.property);
  for (const std::string& kind : kinds) {
    const auto covers = [&](const std::string& other) {
      return other == kind || is_circumstance_of(kind, other) || (kind == "lives-without-hp" && other == "fights-on");
    };
    if (std::ranges::none_of(met, covers)) gone.push_back(result.property + ":" + kind);
  }
  return gone;
}

std::string_view property_of_fault(std::string_view fault) { return fault.substr(0, fault.find(':')); }

KnownFaults known_faults_of(std::string_view property, const std::vector<std::string>& faults) {
  KnownFaults known;
  for (const std::string& fault : faults) {
    if (property_of_fault(fault) != property) continue;
    if (fault.size() == property.size() + 1) {
      throw InputError("the known fault " + in_quotes(fault) + " has no kind after its colon");
    }
    if (fault == property) {
      known.any_kind = true;
    } else {
      known.kinds.insert(fault.substr(property.size() + 1));
    }
  }
  return known;
}

}  // namespace tickcheck
