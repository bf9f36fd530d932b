#include <fmt/core.h>
#include <rapidcheck/detail/Configuration.h>

#include <algorithm>
#include <cstdlib>

#include "formats/finding_store.hpp"
#include "report/pages/finding_page.hpp"
#include "report/terminal.hpp"
#include "support/unicode.hpp"
#include "tickcheck/describe.hpp"

namespace tickcheck {
namespace {

// RapidCheck's own global configuration is of no use here: without RC_PARAMS it has a random seed and 100 cases.
CheckSettings with_rc_params(CheckSettings settings) {
  const char* params = std::getenv("RC_PARAMS");
  if (params == nullptr) return settings;
  constexpr int not_given = -1;
  rc::detail::Configuration configuration;
  configuration.testParams = {.seed = settings.seed, .maxSuccess = not_given};
  try {
    configuration = rc::detail::configFromString(params, configuration);
  } catch (const rc::detail::ConfigurationException& error) {
    throw InputError(fmt::format("RC_PARAMS: {}", printable(error.what())));
  }
  settings.seed = configuration.testParams.seed;
  if (configuration.testParams.maxSuccess != not_given) settings.cases = configuration.testParams.maxSuccess;
  return settings;
}

// Gives lines that say where it is. A folder that cannot be written must not hide the failure itself.
std::string save_for_test(const Finding& finding, const std::string& folder) {
  try {
    const std::string path = save_finding(finding, folder);
    return fmt::format("  Saved as:  {}\n  Watch it:  {}\n", printable(path),
                       printable(save_finding_page(finding, path)));
  } catch (const InputError& error) {
    return fmt::format("  Not saved: {}\n", error.what());
  }
}

}  // namespace

TestOutcome check_as_test(const Property& property, Engine& engine, const CheckSettings& settings) {
  const CheckSettings used = with_rc_params(settings);
  const PropertyReport report{.result = check(property, engine, used),
                              .asked_for = true,
                              .expected_to_fail = std::ranges::count(used.expect_fail, property.name()) > 0};
  TestOutcome outcome{exit_status(report) == ExitStatus::Held, describe_result(report.result)};
  if (report.expected_to_fail && report.result.verdict == Verdict::Pass) {
    outcome.text += "It was expected to fail: if the fault is mended, take it out of `expect_fail`.\n";
  }
  if (!report.result.finding) return outcome;
  if (!used.out.empty()) outcome.text += save_for_test(*report.result.finding, used.out);
  outcome.text += fmt::format("  Repeat it: RC_PARAMS='seed={} max_success={}'\n", used.seed, used.cases);
  return outcome;
}

}  // namespace tickcheck
