#include "report/coverage_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/unicode.hpp"

namespace tickcheck {
namespace {

std::string sizes_reached(const Coverage& coverage) {
  return fmt::format("The largest case had {} {}, and the longest ran {} {}.", coverage.most_bodies,
                     coverage.most_bodies == 1 ? "body" : "bodies", coverage.most_ticks,
                     coverage.most_ticks == 1 ? "tick" : "ticks");
}

std::string cases_held_back(const Coverage& coverage) {
  return fmt::format("The engine is slow on large cases, so {} of them had to be made smaller.", coverage.held_back);
}

}  // namespace

std::string describe_coverage(const Coverage& coverage) {
  std::string text;
  if (coverage.most_bodies > 0) text += sizes_reached(coverage) + " ";
  if (coverage.held_back > 0) text += cases_held_back(coverage) + " ";
  if (!coverage.unreached.empty()) text += fmt::format("No case reached: {}. ", fmt::join(coverage.unreached, "; "));
  return text;
}

std::string describe_coverage(const Report& report) {
  Coverage all;
  std::string unreached;
  for (const PropertyReport& property : report.properties) {
    const CheckResult& result = property.result;
    if (result.stopped_early) continue;
    all.most_bodies = std::max(all.most_bodies, result.coverage.most_bodies);
    all.most_ticks = std::max(all.most_ticks, result.coverage.most_ticks);
    all.held_back += result.coverage.held_back;
    if (result.coverage.unreached.empty()) continue;
    unreached += printable(fmt::format("No case of {} reached: {}.", result.property,
                                       fmt::join(result.coverage.unreached, "; "))) +
                 "\n";
  }
  std::string text;
  if (all.most_bodies > 0) text += sizes_reached(all) + "\n";
  if (all.held_back > 0) text += cases_held_back(all) + "\n";
  return text + unreached;
}

}  // namespace tickcheck
