#include "tickcheck/describe.hpp"

#include <fmt/core.h>

#include "formats/scenario_json.hpp"
#include "model/names.hpp"
#include "report/terminal.hpp"
#include "support/unicode.hpp"

namespace tickcheck {

std::string describe_result(const CheckResult& result) {
  if (!result.finding) {
    return printable(fmt::format("{}: {}, with {} of {} cases exercised. {}", result.property, name_of(result.verdict),
                                 result.exercised, result.cases, result.message));
  }
  const Finding& finding = *result.finding;
  const Report report{.engine = finding.engine.name, .options = finding.options, .seed = finding.seed};
  return fmt::format("{}  Found in case {} of seed {}.\n", describe_failure(report, {.result = result}), result.cases,
                     finding.seed);
}

std::string describe_scenario(const Scenario& scenario) { return format_scenario(scenario); }

}  // namespace tickcheck
