#include "campaign/recheck.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "campaign/blame.hpp"
#include "campaign/inputs.hpp"
#include "runner/best_finding.hpp"

namespace tickcheck {
namespace {

Evaluation as_evaluation(const Finding& finding) {
  Evaluation failed{.traced = finding.traces.size(), .judgement = {.violation = finding.violation}};
  for (std::size_t i = 0; i < finding.scenarios.size(); ++i) {
    failed.runs.push_back({finding.scenarios[i], i < failed.traced ? finding.traces[i] : Trace{}});
  }
  return failed;
}

// Two runs that once differed are proof enough, so a fresh finding of `determinism` need not show again.
std::optional<Evaluation> failure_of(const CheckContext& context, const FuzzFinding& found, bool is_fresh) {
  const Greeting& greeting = context.greeting;
  const Finding& finding = found.finding;
  if (is_fresh && !found.shrunk) {
    Evaluation tried = evaluate(context.property, context.engine, greeting, finding.scenarios.front());
    if (tried.failed()) return tried;
  }
  const CheckResult again = replay(context.property, context.engine, finding, greeting.epsilon, greeting.tolerance);
  if (again.finding) return as_evaluation(*again.finding);
  if (is_fresh && is_about_chance(context.property) && !found.is_unjudged()) return as_evaluation(finding);
  return std::nullopt;
}

// Where shrinking stalls, `check` turns to its other cases, and so does this. One of those may end a linked engine, so
// what the finding itself has come to is reported first.
Finding shrink_as_check_does(const CheckContext& context, FailedCase first) {
  const CheckSettings& settings = context.settings;
  const CaseSupply supply(context.property, context.greeting, settings);
  const BaseScenario* base_scenario = first.base_scenario = supply.at(0, 0).base_scenario;
  const int tries_to_show = first.tries_to_show;
  const Stopwatch stopwatch;
  Finding own = best_finding(context, std::move(first), [] { return std::nullopt; }, settings.shrink_seconds);
  if (settings.on_finding) settings.on_finding(own);
  if (tries_to_show > 1) return own;
  const SpareCases spares = [&, next = std::int64_t{0}]() mutable {
    return next < supply.count() ? std::optional(supply.at(next++, 0)) : std::nullopt;
  };
  return best_finding(context, {as_evaluation(own), base_scenario}, spares,
                      settings.shrink_seconds - stopwatch.seconds());
}

// The work of the child process.
class Rechecker {
 public:
  Rechecker(const CampaignSettings& settings, const FuzzFinding& found) : settings_(settings), found_(found) {
    const auto property = std::ranges::find(settings.properties, found.finding.property, &Property::name);
    if (property == settings.properties.end()) return;
    property_ = *property;
    if (settings.make_earlier_build) earlier_engine_ = settings.make_earlier_build();
    check_ = {.seed = found.finding.seed,
              .epsilon = settings.epsilon,
              .every_kind = true,
              .tolerance = settings.tolerance,
              .against = earlier_engine_.get(),
              .shrink_seconds = default_shrink_seconds(settings.fuzzer.timeout_s)};
    if (settings.grow_from) check_.grow_from = {*settings.grow_from};
    if (earlier_engine_) earlier_.emplace(*property_, check_);
  }

  // In this copy of the program, which is many times as fast as a fuzzer with sanitizers.
  int run_here(bool is_fresh) {
    if (property_ == nullptr) return 1;
    const std::unique_ptr<Engine> engine = settings_.make_engine();
    Confirmer confirmer(*property_, *engine, settings_.greeting, earlier_ ? &*earlier_ : nullptr);
    const CheckContext context{*property_, *engine, settings_.greeting, check_, confirmer};
    std::optional<Evaluation> failed = failure_of(context, found_, is_fresh);
    if (!failed) return 0;
    const Confirmation confirmation =
        confirmer.is_new(*failed) ? confirmer.confirm(*failed, check_.cases) : Confirmation{Confirmation::Is::Standing};
    if (confirmation.is != Confirmation::Is::Confirmed) return excuse(failed->violation(), blame_for(confirmation.is));
    check_.on_finding = [&](const Finding& so_far) { send_finding({.finding = so_far, .target = found_.target}); };
    FailedCase confirmed{std::move(*failed), nullptr, confirmation.tries_to_show};
    check_.on_finding(found_.shrunk ? finding_of(context, std::move(confirmed))
                                    : shrink_as_check_does(context, std::move(confirmed)));
    return 0;
  }

  int run_in_fuzzer() {
    if (!is_new(found_)) return excuse(found_.finding.violation, Blame::Standing);
    const FuzzerTask task = found_.shrunk ? FuzzerTask::Try : FuzzerTask::Shrink;
    Worker worker(settings_.fuzzer.to_run_again(found_),
                  {.task = task, .target = found_.target, .input = found_.input, .stop_at_first = true});
    for (bool running = true; running; worker.process().wait()) {
      running = worker.process().is_running();
      const std::vector<FuzzFinding> simpler = worker.process().take_findings();
      const auto latest_first = std::views::reverse(simpler);
      const auto best = std::ranges::find_if(latest_first, [&](const FuzzFinding& each) { return is_new(each); });
      if (best != latest_first.end()) send_finding(*best);
    }
    return worker.process().end().is_clean() && !worker.crash() ? 0 : 1;
  }

 private:
  bool is_new(const FuzzFinding& found) { return !earlier_ || earlier_->passes(found.finding.scenarios.front()); }

  bool works_at_all(EarlierBuild& earlier) const {
    constexpr int most_probes = 20;
    const CaseSupply supply(*property_, settings_.greeting, check_);
    for (int index = 0; index < most_probes && !earlier.has_given_a_trace(); ++index) {
      if (const std::optional<Scenario> scenario = supply.at(index, 0).scenario) earlier.passes(*scenario);
    }
    return earlier.has_given_a_trace();
  }

  int excuse(const Violation& violation, Blame blame) {
    Sighting sighting = sighting_of(found_.finding.property, violation, blame);
    if (blame == Blame::Standing && earlier_ && !works_at_all(*earlier_))
      sighting.doubt = describe_unjudged_build(*earlier_);
    send_sighting(sighting);
    return 0;
  }

  const CampaignSettings& settings_;
  const FuzzFinding& found_;
  const Property* property_ = nullptr;  // none for a target that runs no properties
  std::unique_ptr<Engine> earlier_engine_;
  CheckSettings check_;
  std::optional<EarlierBuild> earlier_;
};

}  // namespace

std::optional<Finding> shrink_again(const Property& property, Engine& engine, const Greeting& greeting,
                                    const FuzzFinding& found) {
  const CheckSettings settings{.seed = found.finding.seed, .every_kind = true};
  Confirmer confirmer(property, engine, greeting, nullptr);
  const CheckContext context{property, engine, greeting, settings, confirmer};
  std::optional<Evaluation> failed = failure_of(context, found, true);
  if (!failed) return std::nullopt;
  return shrink_as_check_does(context, {std::move(*failed)});
}

Recheck::Recheck(const CampaignSettings& settings, FuzzFinding found, bool is_fresh)
    : best_(std::move(found)), most_seconds_(2 * settings.fuzzer.longest_case_s()), process_([&] {
        Rechecker rechecker(settings, best_);
        return best_.needs_fuzzer() ? rechecker.run_in_fuzzer() : rechecker.run_here(is_fresh);
      }) {}

bool Recheck::is_running() {
  const bool running = process_.is_running();
  take_news();
  return running && process_.seconds() < most_seconds_;
}

void Recheck::take_news() {
  for (FuzzFinding& simpler : process_.take_findings()) {
    failed_again_ = true;
    best_.input = std::move(simpler.input);
    best_.finding.scenarios = std::move(simpler.finding.scenarios);
    best_.finding.traces = std::move(simpler.finding.traces);
    best_.finding.tries = std::max(best_.finding.tries, simpler.finding.tries);
    best_.traces_left_out = simpler.traces_left_out;
    // The first report of a crash is the one that names functions.
    if (!best_.report.empty()) continue;
    best_.finding.violation = std::move(simpler.finding.violation);
    best_.finding.advice = std::move(simpler.finding.advice);
  }
}

Rechecked Recheck::conclude() {
  Rechecked outcome{.whole = process_.end().is_clean()};
  take_news();
  for (Sighting& excuse : process_.take_sightings()) outcome.excuse = std::move(excuse);
  best_.shrunk = best_.shrunk || outcome.whole || process_.seconds() >= most_seconds_;
  if (failed_again_) outcome.simplest = std::move(best_);
  return outcome;
}

}  // namespace tickcheck
