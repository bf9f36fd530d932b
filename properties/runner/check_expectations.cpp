#include "runner/check_expectations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/expectations.hpp"
#include "model/expectations.hpp"
#include "runner/confirm.hpp"
#include "runner/results.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

// What a message calls a scenario until its source is known. `place` counts all that were given, from 1.
std::string numbered_scenario(std::size_t place) { return fmt::format("scenario {} ", place); }

class ExpectationChecker {
 public:
  ExpectationChecker(Engine& engine, const Greeting& greeting, const CheckSettings& settings)
      : engine_(engine),
        greeting_(greeting),
        settings_(settings),
        earlier_(settings.against != nullptr ? std::make_optional<EarlierBuild>(property_, settings) : std::nullopt),
        confirmer_(property_, engine, greeting, earlier_ ? &*earlier_ : nullptr) {}

  CheckResult run() && {
    const Stopwatch stopwatch;
    for (const Scenario& scenario : settings_.grow_from) {
      ++place_;
      if (scenario.expect.empty()) continue;
      result_.stopped_early = is_done();
      if (result_.stopped_early) break;
      ++result_.cases;
      judge_scenario(scenario);
      if (settings_.on_progress) settings_.on_progress(result_);
    }
    if (result_.standing > 0 && !earlier_->has_given_a_trace()) {
      add_doubt(result_, {.message = "the earlier build could not be judged: " + earlier_->last_trouble()});
    }
    if (result_.cases == 0) {
      result_.verdict = Verdict::Skipped;
      result_.message = "no scenario with an `expect` list was given";
    } else if (result_.kinds.empty() && result_.doubts.empty()) {
      result_.verdict = Verdict::Pass;
    }
    result_.seconds = stopwatch.seconds();
    return std::move(result_);
  }

 private:
  bool is_done() const { return !result_.kinds.empty() && !settings_.every_kind && !settings_.keep_going; }

  void doubt(std::string_view cause, std::string kind = "") {
    add_doubt(result_,
              {std::move(kind), fmt::format("{}was not judged in full: {}", numbered_scenario(place_), cause)});
  }

  void judge_scenario(const Scenario& scenario) {
    if (const std::optional<std::string> reason = why_unfit_for_expectations(scenario, greeting_))
      return doubt(*reason);
    Evaluation whole = evaluate(property_, engine_, greeting_, scenario);
    result_.exercised += whole.judgement.exercised ? 1 : 0;
    if (!whole.failed() && !whole.judgement.exercised) {
      return doubt("the engine reports no velocity, or a body went past the engine's limits");
    }
    if (!whole.failed()) return;
    const bool is_blamed = whole.traced == 0 ? blame(std::move(whole)) : blame_each_kind(scenario, whole.runs.front());
    result_.failed += is_blamed ? 1 : 0;
  }

  // Takes the expectations one at a time, so that one which is known to fail hides none of another kind.
  bool blame_each_kind(const Scenario& scenario, Run& run) {
    std::set<Expectation::Of> blamed;
    for (const Expectation& wanted : scenario.expect) {
      if (is_done() || blamed.contains(wanted.of)) continue;
      run.scenario.expect = {wanted};
      const Judgement alone = property_.judge({&run, 1}, greeting_);
      if (!alone.violation && !alone.exercised) doubt("the engine reports no velocity");
      if (alone.violation && blame({{run}, 1, alone})) blamed.insert(wanted.of);
    }
    return !blamed.empty();
  }

  // False if the failure is not the engine's to answer for.
  bool blame(Evaluation failed) {
    const Violation violation = failed.violation();
    const Confirmation::Is is = confirmer_.confirm(failed, result_.cases).is;
    if (is == Confirmation::Is::Unrepeated) {
      doubt(violation.message + ", but not when it was run again", violation.kind);
    } else if (is == Confirmation::Is::Standing) {
      ++result_.standing;
      if (std::ranges::count(result_.standing_kinds, violation.kind) == 0) {
        result_.standing_kinds.push_back(violation.kind);
      }
    } else if (const auto known = std::ranges::find(result_.kinds, violation.kind, kind_of);
               known != result_.kinds.end()) {
      ++known->failed;
    } else {
      if (result_.kinds.empty()) result_.worst_size = violation.size;
      add_failure(result_, {make_finding(property_, engine_, greeting_, std::move(failed), settings_.seed), 1});
    }
    return is == Confirmation::Is::Confirmed;
  }

  static const std::string& kind_of(const FailedKind& each) { return each.finding.violation.kind; }

  const Property& property_ = expectations();
  Engine& engine_;
  const Greeting& greeting_;
  const CheckSettings& settings_;
  std::optional<EarlierBuild> earlier_;
  Confirmer confirmer_;
  CheckResult result_{.property = std::string(property_.name())};
  std::size_t place_ = 0;
};

}  // namespace

CheckResult check_expectations(Engine& engine, const Greeting& greeting, const CheckSettings& settings) {
  return ExpectationChecker(engine, greeting, settings).run();
}

void name_failed_cases(CheckResult& result, std::span<const Scenario> scenarios, std::span<const std::string> sources) {
  for (FailedKind& each : result.kinds) {
    const Scenario& failed = each.finding.scenarios.front();
    const auto given = std::ranges::find_if(scenarios, [&](const Scenario& scenario) {
      return std::ranges::count(scenario.expect, failed.expect.front()) > 0 &&
             without_expectations(scenario) == without_expectations(failed);
    });
    if (given != scenarios.end())
      each.finding.violation.message += fmt::format(" ({})", sources[given - scenarios.begin()]);
  }
  for (Doubt& doubt : result.doubts) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const std::string number = numbered_scenario(i + 1);
      if (doubt.message.starts_with(number)) doubt.message.replace(0, number.size(), sources[i] + " ");
    }
  }
  if (!result.doubts.empty()) result.message = result.doubts.front().message;
  if (result.kinds.empty()) return;
  result.finding = result.kinds.front().finding;
  result.message = result.finding->violation.message;
}

}  // namespace tickcheck
