#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tickcheck {
namespace {

struct Ruling {
  ExitStatus status;
  std::string reason;
};

Ruling ruling_on(const PropertyReport& property) {
  const auto& [result, asked_for, known, saved] = property;
  if (result.verdict == Verdict::Inconclusive) return {ExitStatus::NoConclusion, result.message};
  if (result.verdict == Verdict::Skipped) {
    return {asked_for || !known.empty() ? ExitStatus::NoConclusion : ExitStatus::Held, result.message};
  }
  if (result.verdict == Verdict::Fail && known.empty()) return {ExitStatus::Violated, result.message};
  for (const FailedKind& each : result.kinds) {
    if (!known.accepts(each.finding.violation.kind)) return {ExitStatus::Violated, each.finding.violation.message};
  }
  for (const Doubt& doubt : result.doubts) {
    if (doubt.kind.empty() || !known.accepts(doubt.kind)) return {ExitStatus::NoConclusion, doubt.message};
  }
  if (result.verdict == Verdict::Fail && result.exercised == 0) {
    return {ExitStatus::NoConclusion, "no case was judged, so the known fault is all that was seen"};
  }
  const std::vector<std::string> gone = known.gone_from(result);
  if (gone.empty()) return {ExitStatus::Held, result.message};
  return {ExitStatus::Violated, fmt::format("expected to fail, but {}: if the fault is mended, drop --expect-fail {}",
                                            result.verdict == Verdict::Pass ? "held" : "no case failed in that way",
                                            fmt::join(gone, " --expect-fail "))};
}

}  // namespace

ExitStatus exit_status(const PropertyReport& property) { return ruling_on(property).status; }
std::string explain(const PropertyReport& property) { return ruling_on(property).reason; }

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

std::vector<std::string> faults_to_accept(const Report& report) {
  std::vector<std::string> faults;
  for (const PropertyReport& property : report.properties) {
    const CheckResult& result = property.result;
    if (result.exercised == 0) continue;
    for (const FailedKind& each : result.kinds) {
      const std::string& kind = each.finding.violation.kind;
      const std::string fault = kind.empty() ? result.property : result.property + ":" + kind;
      if (std::ranges::count(faults, fault) == 0) faults.push_back(fault);
    }
  }
  return faults;
}

}  // namespace tickcheck
