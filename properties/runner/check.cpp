#include "tickcheck/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generate/simplicity.hpp"
#include "model/edit.hpp"
#include "model/fit.hpp"
#include "runner/case_supply.hpp"
#include "runner/minimise.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

// Shrinking can stall on one case where another would go further. So a finding that is large, too faint to see, or
// begins with an overlap is held against a few later failures.
constexpr int handy_bodies = 4;
constexpr int most_second_opinions = 8;

Greeting greeting_with(const Engine& engine, std::optional<double> epsilon) {
  Greeting greeting = engine.greeting();
  greeting.epsilon = epsilon.value_or(greeting.epsilon);
  return greeting;
}

bool is_faint(const Evaluation& failed) {
  return failed.judgement.violation->unit == "px" && failed.judgement.violation->size < 0.25;
}
bool is_large(const Evaluation& failed) { return count_bodies(failed.runs.front().scenario) > handy_bodies; }

bool is_odd(const Evaluation& failed) { return complexity_of(failed.runs.front().scenario).starts_overlapping; }

bool is_better_finding(const Evaluation& a, const Evaluation& b) {
  const auto rank = [](const Evaluation& failed) {
    return std::tuple(is_large(failed), is_faint(failed), complexity_of(failed.runs.front().scenario));
  };
  return rank(a) < rank(b);
}

// Sizes in different units cannot be ranked; those in px come first.
bool is_worse_fault(const Violation& a, const Violation& b) {
  return std::pair(a.unit == "px", a.size) > std::pair(b.unit == "px", b.size);
}

class Checker {
 public:
  Checker(const Property& property, Engine& engine, const CheckSettings& settings)
      : property_(property),
        engine_(engine),
        settings_(settings),
        greeting_(greeting_with(engine, settings.epsilon)),
        result_{.property = std::string(property.name())} {}

  CheckResult run() && {
    if (std::optional<std::string> reason = property_.why_skipped(greeting_)) {
      result_.verdict = Verdict::Skipped;
      result_.message = std::move(*reason);
      return std::move(result_);
    }
    CaseSupply supply(property_, greeting_, settings_);
    if (std::optional<Evaluation> failed = search(supply)) {
      result_.worst_size = failed->judgement.violation->size;
      fail(best_finding(std::move(*failed), supply));
    } else if (result_.exercised > 0) {
      result_.verdict = Verdict::Pass;
    } else {
      result_.message = unfit_ > 0 && unfit_ == result_.cases
                            ? "no case fits within the engine's limits"
                            : "no case reached the situation that the property is about";
    }
    result_.seconds = stopwatch_.seconds();
    return std::move(result_);
  }

 private:
  Evaluation try_next(CaseSupply& supply) {
    const std::optional<Scenario> scenario = supply.next();
    unfit_ += scenario ? 0 : 1;
    return scenario ? evaluate(property_, engine_, greeting_, *scenario) : Evaluation{};
  }

  std::optional<Evaluation> search(CaseSupply& supply) {
    std::optional<Evaluation> worst;
    while (result_.cases < settings_.cases) {
      Evaluation tried = try_next(supply);
      ++result_.cases;
      result_.exercised += tried.judgement.exercised ? 1 : 0;
      result_.failed += tried.failed() ? 1 : 0;
      if (settings_.on_progress) {
        result_.seconds = stopwatch_.seconds();
        settings_.on_progress(result_);
      }
      if (!tried.failed()) continue;
      const bool is_worst = !worst || is_worse_fault(*tried.judgement.violation, *worst->judgement.violation);
      const bool hung = tried.judgement.violation->kind == hang_kind;
      if (is_worst || hung) failed_on_ = supply.base_scenario();
      // Each hang costs a whole timeout.
      if (!settings_.keep_going || hung) return tried;
      if (is_worst) worst = std::move(tried);
    }
    return worst;
  }

  Evaluation shrink(Evaluation failed, const BaseScenario* base_scenario) {
    return minimise(property_, engine_, greeting_, std::move(failed), base_scenario, Circumstance::MayGo);
  }

  Evaluation best_finding(Evaluation failed, CaseSupply& supply) {
    Evaluation best = shrink(std::move(failed), failed_on_);
    if (best.traced < best.runs.size()) return best;
    try {
      int opinions = 0;
      for (std::int64_t tried = 0; tried < settings_.cases && opinions < most_second_opinions &&
                                   (is_large(best) || is_faint(best) || is_odd(best));
           ++tried) {
        Evaluation other = try_next(supply);
        if (!other.failed()) continue;
        if (other.traced < other.runs.size()) break;
        if (!is_large(best) && (is_faint(other) || (is_odd(other) && !is_faint(best)))) continue;
        ++opinions;
        other = shrink(std::move(other), supply.base_scenario());
        if (is_better_finding(other, best)) best = std::move(other);
      }
    } catch (const EngineUnusable&) {
      return best;  // what has been found stands
    }
    return best;
  }

  void fail(Evaluation failed) {
    result_.verdict = Verdict::Fail;
    result_.finding = make_finding(property_, engine_, greeting_, std::move(failed), settings_.seed);
    result_.message = result_.finding->violation.message;
  }

  const Property& property_;
  Engine& engine_;
  const CheckSettings& settings_;
  Stopwatch stopwatch_;
  Greeting greeting_;
  CheckResult result_;
  std::int64_t unfit_ = 0;
  const BaseScenario* failed_on_ = nullptr;  // what the failure that the search gives grew from
};

std::optional<std::string> why_not_replayable(const Property& property, const Greeting& engine,
                                              const Finding& finding) {
  if (std::optional<std::string> reason = property.why_skipped(engine)) return reason;
  for (const Scenario& scenario : finding.scenarios) {
    if (const std::optional<std::string> why = misfit(scenario, engine))
      return fmt::format("the engine cannot be sent this finding: {}", *why);
  }
  return std::nullopt;
}

}  // namespace

CheckResult check(const Property& property, Engine& engine, const CheckSettings& settings) {
  return Checker(property, engine, settings).run();
}

CheckResult replay(const Property& property, Engine& engine, const Finding& finding, std::optional<double> epsilon) {
  const Stopwatch stopwatch;
  const Greeting greeting = greeting_with(engine, epsilon);
  CheckResult result{.property = std::string(property.name()), .verdict = Verdict::Skipped};
  if (std::optional<std::string> reason = why_not_replayable(property, greeting, finding)) {
    result.message = std::move(*reason);
    return result;
  }
  // The saved runs are kept, unless this engine has another kind of clock: that changes which runs can be compared.
  std::vector<Scenario> plan =
      finding.scenarios.empty() ? std::vector<Scenario>{} : property.plan(finding.scenarios.front(), greeting);
  if (greeting.clock == finding.engine.clock && !plan.empty() && finding.scenarios.size() > 1) plan = finding.scenarios;
  Evaluation tried = evaluate_plan(property, engine, greeting, std::move(plan));
  result.cases = 1;
  result.exercised = tried.judgement.exercised ? 1 : 0;
  result.verdict = tried.runs.empty() ? Verdict::Inconclusive : Verdict::Pass;
  if (tried.runs.empty()) result.message = "the finding's scenario is no case for this property on this engine";
  if (tried.failed()) {
    result.verdict = Verdict::Fail;
    result.failed = 1;
    result.finding = make_finding(property, engine, greeting, std::move(tried), finding.seed);
    result.worst_size = result.finding->violation.size;
    result.message = result.finding->violation.message;
  }
  result.seconds = stopwatch.seconds();
  return result;
}

}  // namespace tickcheck
