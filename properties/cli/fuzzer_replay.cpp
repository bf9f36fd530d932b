#include "cli/fuzzer_replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "campaign/fuzzer.hpp"
#include "formats/files.hpp"
#include "report/escape.hpp"

namespace tickcheck {
namespace {

Fuzzer fuzzer_for(const Finding& finding, const Options& options, const EngineChoice& choice) {
  Words flags = fuzzer_flags(choice);
  if (!choice.is_command() && std::ranges::count(flags, "--engine") == 0)
    flags.insert(flags.end(), {"--engine", finding.engine.name});
  for (const auto& [key, value] : options) flags.insert(flags.end(), {"--option", fmt::format("{}={}", key, value)});
  return {find_fuzzer(), flags, choice.timeout_s()};
}

CheckResult try_in_fuzzer(const Fuzzer& fuzzer, const FuzzFinding& found, const Context& context) {
  Worker worker(fuzzer, {.task = FuzzerTask::Try, .target = found.target, .input = found.input});
  const std::optional<FuzzFinding> again = first_finding(worker, fuzzer.patience_s());
  if (!again && !worker.job().end().is_clean()) throw EngineUnusable("the fuzzer did not come to an end");
  CheckResult result{.property = found.finding.property,
                     .verdict = Verdict::Pass,
                     .cases = 1,
                     .exercised = 1,
                     .seconds = worker.job().seconds()};
  if (!again) return result;
  if (!again->report.empty()) context.err << printable_lines(again->report, "") << '\n';
  result.verdict = Verdict::Fail;
  result.failed = 1;
  result.message = again->finding.violation.message;
  if (!again->finding.scenarios.front().bodies.empty()) result.finding = again->finding;
  return result;
}

}  // namespace

std::vector<std::string> fuzzer_flags(const EngineChoice& choice) {
  std::vector<std::string> flags = choice.arguments();
  if (choice.epsilon()) flags.insert(flags.end(), {"--epsilon", fmt::format("{}", *choice.epsilon())});
  return flags;
}

std::optional<ExitStatus> replay_in_fuzzer(const std::string& path, const EngineChoice& choice,
                                           const ReportOutput& output, const Context& context) {
  // A pipe can be read only once.
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return std::nullopt;
  const FuzzFinding found = parse_fuzz_finding(read_text(path), path);
  if (!found.needs_fuzzer()) return std::nullopt;
  const std::unique_ptr<Engine> engine = choice.make_for(found.finding, context);
  Report report{.engine = engine->greeting().name, .options = engine->options(), .seed = found.finding.seed};
  PropertyReport& outcome = report.properties.emplace_back();
  outcome.result = try_in_fuzzer(fuzzer_for(found.finding, report.options, choice), found, context);
  if (outcome.result.verdict == Verdict::Fail) outcome.finding_path = path;
  output.print_property(report, outcome, context);
  return output.finish(report, context);
}

}  // namespace tickcheck
