#include <fmt/core.h>
#include <rapidcheck/detail/Configuration.h>

#include <cstdlib>

#include "checks/expectations.hpp"
#include "formats/finding_store.hpp"
#include "formats/import/importer.hpp"
#include "report/pages/finding_page.hpp"
#include "report/terminal.hpp"
#include "runner/check_expectations.hpp"
#include "support/files.hpp"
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
  if (configuration.testParams.disableShrinking) settings.shrink_seconds = 0;
  return settings;
}

// Gives what the report itself does not say. A folder that cannot be written must not hide the failure.
std::string save_for_test(PropertyReport& report, const std::string& folder) {
  std::string text;
  try {
    for (const FailedKind& each : report.result.kinds) {
      SavedFinding& saved = report.saved.emplace_back(SavedFinding{save_finding(each.finding, folder)});
      saved.page_path = save_finding_page(each.finding, saved.path);
    }
    for (const Doubt& doubt : report.result.doubts) {
      if (doubt.world) text += fmt::format("  The world: {}\n", printable(save_finding(*doubt.world, folder)));
    }
  } catch (const InputError& error) {
    text += fmt::format("  Not saved: {}\n", error.what());
  }
  return text;
}

// `sources` names the scenarios of the settings, if they are worked cases from a file.
TestOutcome outcome_of(const Property& property, Engine& engine, const CheckSettings& settings,
                       std::span<const std::string> sources) {
  CheckSettings used = with_rc_params(settings);
  PropertyReport report{.asked_for = true, .known = known_faults_of(property.name(), used.expect_fail)};
  used.every_kind = used.every_kind || !report.known.empty();  // or a known fault would hide a new one
  report.result = check(property, engine, used);
  if (!sources.empty()) name_failed_cases(report.result, used.grow_from, sources);
  const std::string files = used.out.empty() ? "" : save_for_test(report, used.out);
  const bool failed = report.result.verdict == Verdict::Fail;
  TestOutcome outcome{
      exit_status(report) == ExitStatus::Held,
      failed ? describe_failure({.engine = engine.greeting().name}, report) : describe_result(report.result) + "\n"};
  if (!outcome.passed && !report.known.empty()) outcome.text += fmt::format("  {}\n", printable(explain(report)));
  for (const std::string& fault : faults_to_accept({.properties = {report}})) {
    outcome.text += fmt::format("  For `expect_fail`, it is \"{}\"\n", printable(fault));
  }
  outcome.text += files;
  if (!outcome.passed)
    outcome.text += fmt::format("  Repeat it: RC_PARAMS='seed={} max_success={}'\n", used.seed, used.cases);
  return outcome;
}

}  // namespace

TestOutcome check_as_test(const Property& property, Engine& engine, const CheckSettings& settings) {
  return outcome_of(property, engine, settings, {});
}

TestOutcome check_expectations_as_test(Engine& engine, const std::string& path, CheckSettings settings) {
  const auto ignore = [](std::string_view /*note*/) {};
  Importer importer({}, {ignore, ignore});
  importer.add(read_text(path), path, disk_link_reader());
  settings.every_kind = true;
  settings.grow_from.clear();
  std::vector<std::string> sources;
  for (LoadedScenario& loaded : std::move(importer).finish()) {
    sources.push_back(std::move(loaded.source));
    settings.grow_from.push_back(std::move(loaded.scenario));
  }
  return outcome_of(expectations(), engine, settings, sources);
}

}  // namespace tickcheck
