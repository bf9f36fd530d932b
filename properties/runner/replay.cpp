#include <fmt/core.h>

#include <algorithm>

#include "checks/expectations.hpp"
#include "model/features.hpp"
#include "model/fit.hpp"
#include "runner/confirm.hpp"
#include "runner/results.hpp"
#include "support/stopwatch.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {
namespace {

// One run in which an engine agrees with itself says little.
constexpr int least_determinism_tries = 100;
constexpr double most_replay_seconds = 60;

std::optional<std::string> why_not_replayable(const Property& property, const Greeting& engine,
                                              const Finding& finding) {
  if (std::optional<std::string> reason = property.why_skipped(engine)) return reason;
  for (const Scenario& scenario : finding.scenarios) {
    if (const std::optional<std::string> why = misfit(scenario, engine))
      return fmt::format("the engine cannot be sent this finding: {}", *why);
  }
  return std::nullopt;
}

// The saved runs are kept, unless this engine has another kind of clock: that changes which runs can be compared.
std::vector<Scenario> plan_of(const Property& property, const Greeting& engine, const Finding& finding) {
  if (finding.scenarios.empty()) return {};
  std::vector<Scenario> plan =
      property.plan(finding.scenarios.front(), greeting_for(finding.scenarios.front(), engine));
  if (engine.clock == finding.engine.clock && !plan.empty() && finding.scenarios.size() > 1) return finding.scenarios;
  return plan;
}

void replay_into(CheckResult& result, const Property& property, Engine& engine, const Greeting& greeting,
                 const Finding& finding) {
  const std::vector<Scenario> plan = plan_of(property, greeting, finding);
  if (plan.empty()) {
    result.cases = 1;
    return add_doubt(result, {.message = "the finding's scenario is no case for this property on this engine"});
  }
  const int tries = std::max(finding.tries, is_about_chance(property) ? least_determinism_tries : 1);
  const Stopwatch stopwatch;
  while (result.cases < tries && stopwatch.seconds() < most_replay_seconds) {
    ++result.cases;
    Evaluation tried = evaluate_plan(property, engine, greeting, plan);
    result.exercised += tried.judgement.exercised ? 1 : 0;
    if (!tried.failed()) continue;
    result.failed = 1;
    result.worst_size = tried.violation().size;
    return add_failure(result, {make_finding(property, engine, greeting, std::move(tried), finding.seed), 1});
  }
  if (&property == &expectations() && result.exercised == 0) {
    return add_doubt(result, {.message = "the engine reports no velocity, or a body went past the engine's limits"});
  }
  result.verdict = Verdict::Pass;
}

}  // namespace

CheckResult replay(const Property& property, Engine& engine, const Finding& finding, std::optional<double> epsilon,
                   std::optional<double> tolerance) {
  // What was only the greeting's figure is not kept: another engine, or a mended greeting, has its own.
  if (!epsilon && finding.epsilon != finding.engine.epsilon) epsilon = finding.epsilon;
  if (!tolerance && finding.tolerance != finding.engine.tolerance) tolerance = finding.tolerance;
  const Stopwatch stopwatch;
  const Greeting greeting = greeting_with(engine, epsilon, tolerance);
  CheckResult result{.property = std::string(property.name())};
  if (std::optional<std::string> reason = why_not_replayable(property, greeting, finding)) {
    result.verdict = Verdict::Skipped;
    result.message = std::move(*reason);
    return result;
  }
  try {
    replay_into(result, property, engine, greeting, finding);
  } catch (...) {
    add_doubt(result, {.message = describe_property_exception(property, finding.seed)});
  }
  result.seconds = stopwatch.seconds();
  return result;
}

}  // namespace tickcheck
