#include "campaign/recheck.hpp"

#include <algorithm>
#include <utility>

#include "generate/base_scenario.hpp"
#include "runner/minimise.hpp"
#include "runner/results.hpp"

namespace tickcheck {
namespace {

// In a copy of this program, which is many times as fast as the fuzzer with its sanitizers.
int recheck_ordinary(const CampaignSettings& settings, FuzzFinding found) {
  const auto property = std::ranges::find(settings.properties, found.finding.property, &Property::name);
  if (property == settings.properties.end()) return 1;
  const std::unique_ptr<Engine> engine = settings.make_engine();
  const std::unique_ptr<BaseScenario> base_scenario =
      settings.grow_from ? std::make_unique<BaseScenario>(*settings.grow_from) : nullptr;
  if (std::optional<Finding> again = shrink_again(**property, *engine, settings.greeting, found, base_scenario.get())) {
    found.finding = std::move(*again);
    send_finding(found);
  }
  return 0;
}

}  // namespace

std::optional<Finding> shrink_again(const Property& property, Engine& engine, const Greeting& greeting,
                                    const FuzzFinding& found, const BaseScenario* base_scenario) {
  CheckResult again = replay(property, engine, found.finding, greeting.epsilon, greeting.tolerance);
  if (!again.finding || found.shrunk) return std::move(again.finding);
  Evaluation failed = evaluate(property, engine, greeting, found.finding.scenarios.front());
  if (!failed.failed()) return std::move(again.finding);
  return make_finding(property, engine, greeting,
                      minimise(property, engine, greeting, std::move(failed), {base_scenario, Circumstance::Stays}),
                      found.finding.seed);
}

Recheck::Recheck(const CampaignSettings& settings, FuzzFinding found)
    : best_(std::move(found)), most_seconds_(5 * settings.fuzzer.longest_case_s()) {
  if (best_.needs_fuzzer()) {
    const FuzzerTask task = best_.shrunk ? FuzzerTask::Try : FuzzerTask::Shrink;
    try {
      worker_.emplace(settings.fuzzer.to_run_again(best_),
                      WorkOrder{.task = task, .target = best_.target, .input = best_.input, .stop_at_first = true});
    } catch (const EngineUnusable&) {
      process_.emplace([] { return 1; });  // what cannot be tried is not known to be fixed
    }
  } else {
    process_.emplace([&] { return recheck_ordinary(settings, best_); });
  }
}

bool Recheck::is_running() {
  const bool running = process().is_running();
  take_news();
  return running && process().seconds() < most_seconds_;
}

void Recheck::take_news() {
  for (FuzzFinding& simpler : process().take_findings()) {
    failed_again_ = true;
    best_.input = std::move(simpler.input);
    best_.finding.scenarios = std::move(simpler.finding.scenarios);
    best_.finding.traces = std::move(simpler.finding.traces);
    // The first report of a crash is the one that names functions.
    if (best_.report.empty()) best_.finding.violation = std::move(simpler.finding.violation);
  }
}

std::optional<FuzzFinding> Recheck::conclude() {
  const bool whole = process().end().is_clean() && !(worker_ && worker_->crash());
  take_news();
  if (whole && !failed_again_) return std::nullopt;
  best_.shrunk = best_.shrunk || whole || process().seconds() >= most_seconds_;
  return best_;
}

}  // namespace tickcheck
