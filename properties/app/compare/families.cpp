#include "app/compare/families.hpp"

#include <algorithm>

#include "runner/evaluate.hpp"

namespace tickcheck {
namespace {

struct Division {
  std::string_view property;
  std::string_view serious;
  std::string_view lesser;
  std::string_view ending_of_lesser;  // of the kinds in that family
};

constexpr Division divisions[] = {
    {"no-tunneling", "crossing", "sinking", "inside-wall"},
    {"order-independence", "visible", "by rounding", "-rounding"},
    {"frame-independence", "visible", "by rounding", "-rounding"},
    {"determinism", "visible", "by rounding", "-rounding"},
    {"rollback", "visible", "by rounding", "-rounding"},
    {"input-latency", "out of time", "strays in flight", "strays-in-flight"},
};

const Division* division_of(std::string_view property) {
  const Division* found = std::ranges::find(divisions, property, &Division::property);
  return found == std::end(divisions) ? nullptr : found;
}

}  // namespace

std::vector<std::string_view> families_of(std::string_view property) {
  const Division* division = division_of(property);
  if (division == nullptr) return {};
  return {division->serious, division->lesser};
}

CheckResult only_family(const CheckResult& result, std::string_view family) {
  CheckResult part{.property = result.property, .verdict = result.verdict, .cases = result.cases};
  part.stopped_early = result.stopped_early;
  const Division* division = division_of(result.property);
  if (division == nullptr || result.verdict != Verdict::Fail) return part;
  for (const KindCount& count : result.counts) {
    const bool is_lesser = count.kind.ends_with(division->ending_of_lesser);
    if (is_engine_fault(count.kind) || is_lesser != (family == division->lesser)) continue;
    part.failed += count.failed;
    part.counts.push_back(count);
  }
  if (result.finding && std::ranges::count(part.counts, result.finding->violation.kind, &KindCount::kind) > 0)
    part.finding = Finding{.violation = result.finding->violation};
  if (part.failed == 0) part.verdict = Verdict::Pass;
  return part;
}

}  // namespace tickcheck
