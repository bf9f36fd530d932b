#include "report/report.hpp"

#include <algorithm>

namespace tickcheck {

ExitStatus exit_status(const PropertyReport& property) {
  const Verdict verdict = property.result.verdict;
  if (verdict == Verdict::Inconclusive) return ExitStatus::NoConclusion;
  if (verdict == Verdict::Skipped) {
    return property.asked_for || property.expected_to_fail ? ExitStatus::NoConclusion : ExitStatus::Held;
  }
  return (verdict == Verdict::Fail) == property.expected_to_fail ? ExitStatus::Held : ExitStatus::Violated;
}

ExitStatus exit_status(const Report& report) {
  const auto any_has = [&](ExitStatus status) {
    return std::ranges::any_of(report.properties,
                               [&](const auto& property) { return exit_status(property) == status; });
  };
  const auto skipped = [](const PropertyReport& property) { return property.result.verdict == Verdict::Skipped; };
  if (report.engine_gave_out || std::ranges::all_of(report.properties, skipped)) return ExitStatus::NoConclusion;
  if (any_has(ExitStatus::Violated)) return ExitStatus::Violated;
  return any_has(ExitStatus::NoConclusion) ? ExitStatus::NoConclusion : ExitStatus::Held;
}

std::string explain(const PropertyReport& property) {
  const CheckResult& result = property.result;
  if (property.expected_to_fail && result.verdict == Verdict::Pass) {
    return "expected to fail, but held: if the fault is mended, drop --expect-fail " + result.property;
  }
  return result.message;
}

}  // namespace tickcheck
