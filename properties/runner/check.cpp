#include "tickcheck/check.hpp"

#include <algorithm>
#include <utility>

#include "checks/expectations.hpp"
#include "runner/best_finding.hpp"
#include "runner/check_expectations.hpp"
#include "runner/coverage_tally.hpp"
#include "runner/minimise.hpp"
#include "runner/results.hpp"
#include "runner/size_governor.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

// A hang costs a whole timeout, and a crash a new start, so an engine that has many cannot be given every case.
constexpr int most_hangs = 10;
constexpr double most_lost_seconds = 20;
constexpr double slow_failure_seconds = 0.25;

constexpr std::size_t most_spares = 2000;

// The cases that failed in one way. Unless each kind is wanted, one such group has all failures.
struct FailureGroup {
  FailedCase chosen;
  std::int64_t failed = 0;
  double worst_size = 0;
  std::vector<std::int64_t> spares;  // the indices of the others

  const std::string& kind() const { return chosen.failed.violation().kind; }
};

// Sizes in different units cannot be ranked; those in px come first.
bool is_worse_fault(const Violation& a, const Violation& b) {
  return std::pair(a.unit == "px", a.size) > std::pair(b.unit == "px", b.size);
}

class Checker {
 public:
  Checker(const Property& property, Engine& engine, const Greeting& greeting, const CheckSettings& settings)
      : settings_(settings),
        earlier_(settings.against != nullptr ? std::make_optional<EarlierBuild>(property, settings) : std::nullopt),
        confirmer_(property, engine, greeting, earlier_ ? &*earlier_ : nullptr),
        context_{property, engine, greeting, settings, confirmer_},
        supply_(property, greeting, settings),
        governor_(property, engine, greeting, supply_, settings, [this] { return stopwatch_.seconds(); }),
        result_{.property = std::string(property.name()), .coverage = coverage_of_no_case(property, greeting)} {}

  CheckResult run() && {
    search();
    shrink_groups();
    conclude();
    result_.seconds = stopwatch_.seconds();
    return std::move(result_);
  }

 private:
  void search() {
    while (result_.cases < supply_.count() && !must_stop_) {
      try_case(result_.cases++);
      result_.seconds = stopwatch_.seconds();
      if (settings_.on_progress) settings_.on_progress(result_);
    }
    result_.stopped_early = result_.cases < supply_.count();
  }

  void try_case(std::int64_t index) {
    SuppliedCase supplied;
    try {
      supplied = governor_.case_at(index);
      unfit_ += supplied.scenario ? 0 : 1;
      if (supplied.scenario) judge_case(supplied, index);
    } catch (const EngineUnusable& error) {
      if (groups_.empty() || !settings_.every_kind) throw;
      stop_with({.message = error.what()});  // what was found before still stands
    } catch (...) {
      stop_with(doubt_of_exception(supplied));
    }
  }

  void stop_with(Doubt doubt) {
    doubts_.insert(doubts_.begin(), std::move(doubt));
    must_stop_ = true;
  }

  Doubt doubt_of_exception(const SuppliedCase& supplied) const {
    Doubt doubt{.message = describe_property_exception(context_.property, settings_.seed)};
    if (!supplied.scenario) return doubt;
    const Violation violation{.kind = "property-threw", .message = doubt.message};
    doubt.world = finding_of(context_, {{.runs = {{*supplied.scenario, {}}}, .judgement = {.violation = violation}}});
    return doubt;
  }

  void judge_case(const SuppliedCase& supplied, std::int64_t index) {
    const Stopwatch stopwatch;
    Evaluation tried = governor_.evaluate_case(*supplied.scenario, index);
    add_to_coverage(result_.coverage, tried);
    result_.coverage.held_back = governor_.held_back();
    result_.exercised += tried.judgement.exercised ? 1 : 0;
    // As when a loop with no cap runs all the steps of a frame of an hour.
    const bool failed_slowly = tried.failed() && stopwatch.seconds() > slow_failure_seconds;
    const std::string kind = tried.failed() ? tried.violation().kind : "";
    const bool earlier_is_in_doubt = earlier_ && !earlier_->has_given_a_trace();
    if (tried.failed()) {
      take_failure({std::move(tried), supplied.base_scenario}, index);
    } else if (earlier_is_in_doubt && result_.standing > 0) {
      earlier_->passes(*supplied.scenario);  // to learn whether it works at all
    }
    const bool died = kind == crash_kind || kind == hang_kind;
    const bool was_started_again = std::exchange(died_in_last_case_, died);
    if (died || was_started_again || failed_slowly || (earlier_is_in_doubt && result_.standing > 0))
      lost_seconds_ += stopwatch.seconds();
    hangs_ += kind == hang_kind ? 1 : 0;
    must_stop_ = must_stop_ || hangs_ >= most_hangs || lost_seconds_ > most_lost_seconds;
  }

  void take_failure(FailedCase each, std::int64_t index) {
    const Violation violation = each.failed.violation();
    if (!confirmer_.is_new(each.failed)) return note_standing(violation.kind);
    auto group =
        settings_.every_kind ? std::ranges::find(groups_, violation.kind, &FailureGroup::kind) : groups_.begin();
    const bool ends_search = !settings_.every_kind && (!settings_.keep_going || violation.kind == hang_kind);
    const bool is_chosen = group == groups_.end() || ends_search ||
                           (!settings_.every_kind && is_worse_fault(violation, group->chosen.failed.violation()));
    if (is_chosen) {
      if (!confirm(each)) return;
      if (group == groups_.end()) group = groups_.emplace(groups_.end());
      group->chosen = std::move(each);
      group->worst_size = violation.size;
      if (settings_.on_finding) settings_.on_finding(finding_of(context_, group->chosen));
    } else {
      if (group->spares.size() < most_spares) group->spares.push_back(index);
      if (violation.unit == group->chosen.failed.violation().unit) {
        group->worst_size = std::max(group->worst_size, violation.size);
      }
    }
    ++group->failed;
    ++result_.failed;
    count_kind(violation);
    must_stop_ = ends_search;
  }

  void count_kind(const Violation& violation) {
    std::vector<KindCount>& counts = result_.counts;
    auto count = std::ranges::find(counts, violation.kind, &KindCount::kind);
    if (count == counts.end()) count = counts.insert(count, {.kind = violation.kind});
    ++count->failed;
    if (!is_worse_fault(violation, {.size = count->worst_size, .unit = count->unit})) return;
    count->worst_size = violation.size;
    count->unit = violation.unit;
  }

  // Notes why not, if the failure is not to be blamed on the engine.
  bool confirm(FailedCase& each) {
    const Violation& violation = each.failed.violation();
    const Confirmation confirmation = confirmer_.confirm(each.failed, result_.cases);
    each.tries_to_show = confirmation.tries_to_show;
    if (confirmation.is == Confirmation::Is::Standing) note_standing(violation.kind);
    if (confirmation.is == Confirmation::Is::Unrepeated &&
        std::ranges::count(doubts_, violation.kind, &Doubt::kind) == 0) {
      doubts_.push_back({violation.kind, describe_unrepeated(violation)});
    }
    return confirmation.is == Confirmation::Is::Confirmed;
  }

  void note_standing(const std::string& kind) {
    ++result_.standing;
    if (std::ranges::count(result_.standing_kinds, kind) == 0) result_.standing_kinds.push_back(kind);
  }

  // An engine that crosses a wall will also do so in a crowd, and that needs no finding of its own.
  void merge_circumstances() {
    for (auto group = groups_.begin(); group != groups_.end();) {
      const auto plain = std::ranges::find_if(
          groups_, [&](const FailureGroup& other) { return is_circumstance_of(group->kind(), other.kind()); });
      if (plain != groups_.end()) plain->failed += group->failed;
      group = plain != groups_.end() ? groups_.erase(group) : group + 1;
    }
  }

  // The group's other cases; or, if the search has not collected those, the cases that come after the last one run.
  SpareCases spares_of(const FailureGroup& group) const {
    return [this, &group, taken = std::int64_t{0}]() mutable -> std::optional<SuppliedCase> {
      if (taken == (settings_.every_kind ? std::ssize(group.spares) : settings_.cases)) return std::nullopt;
      const std::int64_t next = taken++;
      return governor_.case_at(settings_.every_kind ? group.spares[next] : result_.cases + next);
    };
  }

  void shrink_groups() {
    for (const FailureGroup& group : groups_) {
      std::erase_if(doubts_, [&](const Doubt& doubt) { return !doubt.kind.empty() && doubt.kind == group.kind(); });
    }
    merge_circumstances();
    if (!groups_.empty()) result_.worst_size = groups_.front().worst_size;
    const Stopwatch stopwatch;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const double share_s = (settings_.shrink_seconds - stopwatch.seconds()) / static_cast<double>(groups_.size() - i);
      Finding finding = best_finding(context_, groups_[i].chosen, spares_of(groups_[i]), share_s);
      // Two circumstances of one fault may both have shrunk to the plain kind.
      const auto same = std::ranges::find(result_.kinds, finding.violation.kind,
                                          [](const FailedKind& each) { return each.finding.violation.kind; });
      if (same != result_.kinds.end()) {
        same->failed += groups_[i].failed;
      } else {
        add_failure(result_, {std::move(finding), groups_[i].failed});
      }
    }
  }

  void conclude() {
    if (result_.standing > 0 && !earlier_->has_given_a_trace()) {
      doubts_.push_back({.message = describe_unjudged_build(*earlier_)});
    }
    for (Doubt& doubt : doubts_) add_doubt(result_, std::move(doubt));
    if (!result_.kinds.empty() || !result_.doubts.empty()) return;
    if (result_.exercised > 0) {
      result_.verdict = Verdict::Pass;
    } else {
      result_.message = unfit_ > 0 && unfit_ == result_.cases
                            ? "no case fits within the engine's limits"
                            : "no case reached the situation that the property is about";
    }
  }

  const CheckSettings& settings_;
  Stopwatch stopwatch_;
  std::optional<EarlierBuild> earlier_;
  Confirmer confirmer_;
  CheckContext context_;
  CaseSupply supply_;
  SizeGovernor governor_;
  CheckResult result_;
  std::vector<FailureGroup> groups_;
  std::vector<Doubt> doubts_;
  std::int64_t unfit_ = 0;
  int hangs_ = 0;
  double lost_seconds_ = 0;
  bool died_in_last_case_ = false;
  bool must_stop_ = false;
};

}  // namespace

CheckResult check(const Property& property, Engine& engine, const CheckSettings& settings) {
  const Greeting greeting = greeting_with(engine, settings.epsilon, settings.tolerance);
  if (std::optional<std::string> reason = property.why_skipped(greeting)) {
    return {.property = std::string(property.name()), .verdict = Verdict::Skipped, .message = std::move(*reason)};
  }
  if (&property == &expectations()) return check_expectations(engine, greeting, settings);
  return Checker(property, engine, greeting, settings).run();
}

}  // namespace tickcheck
