#include "runner/best_finding.hpp"

#include <algorithm>
#include <tuple>

#include "generate/simplicity.hpp"
#include "model/crowds.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"
#include "runner/advice/advice.hpp"
#include "runner/experiments.hpp"
#include "runner/minimise.hpp"
#include "runner/results.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

constexpr int handy_bodies = 4;
constexpr int most_spares_to_shrink = 8;
constexpr double report_every_s = 1;

// For a fault that comes by chance, as multiples of the tries that it takes to show.
constexpr int tries_for_a_shrink = 5;
constexpr int tries_for_a_replay = 30;

bool is_faint(const Evaluation& failed) { return failed.violation().unit == "px" && failed.violation().size < 0.25; }
bool is_large(const Evaluation& failed) { return count_bodies(failed.scenario()) > handy_bodies; }
bool starts_overlapping(const Evaluation& failed) { return complexity_of(failed.scenario()).starts_overlapping; }
bool was_judged(const Evaluation& failed) { return failed.traced == failed.runs.size(); }

// A finding that still has a crowd, or is still long, is at a limit of the engine's. Other cases past that limit would
// take long to shrink, and end at the same one.
bool is_no_nearer_its_least_size(const Scenario& spare, const Evaluation& best) {
  const auto keeps = [&](int (*count)(const Scenario&)) {
    return count(best.scenario()) > 2 * least_crowd && count(spare) >= count(best.scenario());
  };
  return keeps(count_bodies) || keeps(last_tick);
}

bool is_better_finding(const Evaluation& a, const Evaluation& b) {
  const auto rank = [](const Evaluation& failed) {
    return std::tuple(is_large(failed), is_faint(failed), complexity_of(failed.scenario()));
  };
  return rank(a) < rank(b);
}

class FindingShrinker {
 public:
  FindingShrinker(const CheckContext& context, double seconds) : context_(context), seconds_(seconds) {}

  FailedCase run(FailedCase best, const SpareCases& spares) {
    if (seconds_left() <= 0) return best;
    try {
      if (best.tries_to_show > 1) prefer_a_sure_case(best, spares);
      best.failed = shrink(best);
      reports_progress_ = false;
      if (best.tries_to_show > 1) {
        // A smaller and shorter case gives noise fewer chances, so a replay may need more tries than the first did.
        best.tries_to_show = context_.confirmer.measure_tries_to_show(best.failed, best.tries_to_show);
      } else if (was_judged(best.failed)) {
        try_spares(best, spares);
      }
    } catch (const std::exception&) {
      return best;  // the failure is real, though the engine or the judge gave out on the way to a smaller one
    }
    return best;
  }

 private:
  double seconds_left() const { return seconds_ - stopwatch_.seconds(); }

  Evaluation shrink(const FailedCase& start) {
    Evaluation small = shrink_once(start, false);
    const bool needs_no_proof = start.tries_to_show > 1 || small.scenario() == start.failed.scenario();
    if (needs_no_proof || context_.confirmer.repeats(small)) return small;
    // Some step was taken on a chance failure. This time each is confirmed.
    return shrink_once(start, true);
  }

  Evaluation shrink_once(const FailedCase& start, bool confirms_each_step) {
    const auto accept = [&](const Evaluation& smaller) {
      if (!context_.confirmer.is_new(smaller)) return false;
      if (confirms_each_step && !context_.confirmer.repeats(smaller)) return false;
      report_progress(smaller, start.tries_to_show);
      return true;
    };
    return minimise(context_.property, context_.engine, context_.greeting, start.failed,
                    {.base_scenario = start.base_scenario,
                     .seconds = seconds_left(),
                     .tries_each = start.tries_to_show > 1 ? tries_for_a_shrink * start.tries_to_show : 1,
                     .accept = accept});
  }

  void report_progress(const Evaluation& smaller, int tries_to_show) {
    if (!reports_progress_ || !context_.settings.on_finding || since_report_.seconds() < report_every_s) return;
    context_.settings.on_finding(finding_of(context_, {smaller, nullptr, tries_to_show}));
    since_report_ = {};
  }

  // A case may have failed only because of the one before it. Another that fails every time shrinks far better.
  void prefer_a_sure_case(FailedCase& best, const SpareCases& spares) {
    constexpr int most_tries = 200;
    for (int tries = 0; tries < most_tries && seconds_left() > seconds_ / 2; ++tries) {
      const std::optional<SuppliedCase> spare = spares();
      if (!spare) return;
      if (!spare->scenario) continue;
      Evaluation other = evaluate(context_.property, context_.engine, context_.greeting, *spare->scenario);
      if (!other.failed() || other.violation().kind != best.failed.violation().kind) continue;
      if (!context_.confirmer.is_new(other) || !context_.confirmer.repeats(other)) continue;
      best = {std::move(other), spare->base_scenario};
      return;
    }
  }

  void try_spares(FailedCase& best_case, const SpareCases& spares) {
    Evaluation& best = best_case.failed;
    for (int shrunk = 0; shrunk < most_spares_to_shrink && seconds_left() > 0;) {
      if (!is_large(best) && !is_faint(best) && !starts_overlapping(best)) return;
      const std::optional<SuppliedCase> spare = spares();
      if (!spare) return;
      if (!spare->scenario || is_no_nearer_its_least_size(*spare->scenario, best)) continue;
      Evaluation other = evaluate(context_.property, context_.engine, context_.greeting, *spare->scenario);
      if (!other.failed()) continue;
      if (!was_judged(other)) return;
      if (!is_large(best) && (is_faint(other) || (starts_overlapping(other) && !is_faint(best)))) continue;
      if (!may_replace(best, other) || !context_.confirmer.is_new(other) || !context_.confirmer.repeats(other))
        continue;
      ++shrunk;
      other = shrink({std::move(other), spare->base_scenario});
      if (is_better_finding(other, best) && may_replace(best, other)) best = std::move(other);
    }
  }

  // Where each kind has a finding of its own, a finding keeps its kind, or becomes the plainer one.
  bool may_replace(const Evaluation& best, const Evaluation& other) const {
    const std::string& kind = other.violation().kind;
    return !context_.settings.every_kind || kind == best.violation().kind ||
           is_circumstance_of(best.violation().kind, kind);
  }

  const CheckContext& context_;
  double seconds_;
  Stopwatch stopwatch_;
  Stopwatch since_report_;
  bool reports_progress_ = true;  // not for the spares, which start large again
};

}  // namespace

Finding finding_of(const CheckContext& context, FailedCase each) {
  Finding finding =
      make_finding(context.property, context.engine, context.greeting, std::move(each.failed), context.settings.seed);
  if (each.tries_to_show > 1) finding.tries = tries_for_a_replay * each.tries_to_show;
  return finding;
}

Finding best_finding(const CheckContext& context, FailedCase first, const SpareCases& spares, double seconds) {
  const Stopwatch stopwatch;
  Finding finding = finding_of(context, FindingShrinker(context, seconds).run(std::move(first), spares));
  if (stopwatch.seconds() >= seconds) return finding;
  const std::string shown = test_the_cause(context.property, context.engine, context.greeting, finding);
  if (!shown.empty()) finding.advice.insert(0, shown + " ");
  return finding;
}

}  // namespace tickcheck
