// Replays a finding that only the fuzzer can run.
#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "app/fuzzing.hpp"
#include "campaign/fuzz_finding.hpp"
#include "campaign/fuzzer.hpp"
#include "runner/results.hpp"
#include "support/escape.hpp"

namespace tickcheck {
namespace {

Fuzzer fuzzer_for(const Finding& finding, const Options& options, const EngineChoice& choice) {
  Arguments flags = choice.arguments();
  if (!choice.is_command() && std::ranges::count(flags, "--engine") == 0)
    flags.insert(flags.end(), {"--engine", finding.engine.name});
  for (const auto& [key, value] : options) flags.insert(flags.end(), {"--option", fmt::format("{}={}", key, value)});
  return {find_fuzzer(), flags, choice.timeout_s()};
}

CheckResult try_in_fuzzer(const Fuzzer& fuzzer, const FuzzFinding& found, const Context& context) {
  Worker worker(fuzzer, {.task = FuzzerTask::Try, .target = found.target, .input = found.input});
  const std::optional<FuzzFinding> again = first_finding(worker, fuzzer.longest_case_s());
  if (!again && !worker.process().end().is_clean()) throw EngineUnusable("the fuzzer did not come to an end");
  CheckResult result{.property = found.finding.property,
                     .verdict = Verdict::Pass,
                     .cases = 1,
                     .exercised = 1,
                     .seconds = worker.process().seconds()};
  if (!again) return result;
  if (!again->report.empty()) context.err << printable_lines(again->report, "") << '\n';
  result.failed = 1;
  add_failure(result, {again->finding, 1});
  return result;
}

}  // namespace

bool needs_fuzzer(std::string_view text, std::string_view source) {
  return parse_fuzz_finding(text, source).needs_fuzzer();
}

CheckResult replay_in_fuzzer(std::string_view text, const Options& options, const EngineChoice& choice,
                             const Context& context) {
  const FuzzFinding found = parse_fuzz_finding(text, "");
  return try_in_fuzzer(fuzzer_for(found.finding, options, choice).to_run_again(found), found, context);
}

}  // namespace tickcheck
