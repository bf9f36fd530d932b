#include "tickcheck/describe.hpp"

#include <fmt/core.h>

#include "formats/scenario_json.hpp"
#include "model/names.hpp"
#include "report/coverage_text.hpp"
#include "report/terminal.hpp"
#include "support/unicode.hpp"

namespace tickcheck {

std::string describe_result(const CheckResult& result) {
  if (!result.finding) {
    return printable(fmt::format("{}: {}, with {} of {} cases exercised. {}{}", result.property,
                                 name_of(result.verdict), result.exercised, result.cases,
                                 describe_coverage(result.coverage), result.message));
  }
  const Finding& finding = *result.finding;
  PropertyReport property{.result = result};
  if (result.kinds.empty()) property.result.kinds = {{finding}};
  const std::string failure = describe_failure({.engine = finding.engine.name}, property);
  if (!result.stopped_early) return fmt::format("{}  Found with seed {}.\n", failure, finding.seed);
  return fmt::format("{}  Found in case {} of seed {}.\n", failure, result.cases, finding.seed);
}

std::string describe_scenario(const Scenario& scenario) { return format_scenario(scenario); }

}  // namespace tickcheck
