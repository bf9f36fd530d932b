#include "runner/confirm.hpp"

#include <algorithm>
#include <array>

#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

constexpr int usual_repeats = 3;
// An engine with noise fails hundreds of cases, and one of those would repeat three times by luck.
constexpr int repeats_when_unsteady = 16;

constexpr int showings_to_measure = 5;
constexpr int most_tries_to_measure = 1000;
constexpr double most_seconds_to_measure = 10;

constexpr int most_probes = 3;
constexpr std::int64_t least_tries_of_a_probe = 500;

const Property& determinism_property() { return *find_property("determinism"); }

}  // namespace

bool is_about_chance(const Property& property) { return &property == &determinism_property(); }

std::string describe_unrepeated(const Violation& violation) {
  if (is_engine_fault(violation.kind)) {
    return "once, but not when the same case was run again, " + violation.message;
  }
  return "a case failed, but went another way when it was run again: the engine is not deterministic";
}

std::string describe_unjudged_build(const EarlierBuild& earlier) {
  return "cases failed, and the earlier build could be judged on none: " + earlier.last_trouble();
}

bool Confirmer::is_new(const Evaluation& failed) { return earlier_ == nullptr || earlier_->passes(failed.scenario()); }

// A property that compares runs takes each difference for the work of what it changed between them. That is sound only
// if each scenario gives the same trace again, or one so near that the noise cannot account for the fault.
bool Confirmer::is_chance_the_cause(const Evaluation& failed, const Evaluation& again) const {
  if (failed.runs.size() == 1 || failed.traced < failed.runs.size() || is_about_chance(property_)) return false;
  const Violation& fault = failed.violation();
  const double harmless_px = (fault.unit == "px" ? fault.size : greeting_.tolerance) / 10;
  for (std::size_t i = 0; i < failed.runs.size(); ++i) {
    if (failed.runs[i].trace == again.runs[i].trace) continue;
    const std::array both{failed.runs[i], again.runs[i]};
    const std::optional<Violation> noise = determinism_property().judge(both, greeting_).violation;
    if (noise && (noise->unit != "px" || noise->size >= harmless_px)) return true;
  }
  return false;
}

bool Confirmer::fails_alike_again(const Evaluation& failed, std::size_t first_run) {
  std::vector<Scenario> plan(failed.runs.size());
  std::ranges::transform(failed.runs, plan.begin(), &Run::scenario);
  const Evaluation again = evaluate_plan(property_, engine_, greeting_, std::move(plan), first_run);
  return again.failed() && again.violation().kind == failed.violation().kind && !is_chance_the_cause(failed, again);
}

bool Confirmer::repeats(const Evaluation& failed) {
  const int usual = is_unsteady_ ? repeats_when_unsteady : usual_repeats;
  const int times = failed.violation().kind == hang_kind ? 1 : usual;  // each hang costs a whole timeout
  // Each repeat begins with another run of the plan, to bring out noise that depends on what the engine ran before.
  const bool rotates = failed.traced == failed.runs.size() && !is_about_chance(property_);
  for (int repeat = 1; repeat <= times; ++repeat) {
    if (fails_alike_again(failed, rotates ? repeat : 0)) continue;
    is_unsteady_ = true;
    return false;
  }
  return true;
}

int Confirmer::measure_tries_to_show(const Evaluation& failed, std::int64_t cases_run) {
  const Stopwatch stopwatch;
  int tries = 0;
  int showings = 0;
  while (showings < showings_to_measure && tries < most_tries_to_measure &&
         stopwatch.seconds() < most_seconds_to_measure) {
    ++tries;
    showings += fails_alike_again(failed, 0) ? 1 : 0;
  }
  if (showings > 0) return std::max(2, tries / showings);
  return tries + static_cast<int>(std::min<std::int64_t>(cases_run, most_tries_to_measure));
}

// To pass once is no proof against a fault that comes by chance, so the earlier build gets the case many times.
bool Confirmer::earlier_fails_by_chance(const Evaluation& failed, std::int64_t tries) {
  Luck& luck = earlier_luck(failed);
  if (earlier_ != nullptr && !luck.fails_by_chance && luck.probes++ < most_probes) {
    luck.fails_by_chance = !earlier_->passes(failed.scenario(), std::max(tries, least_tries_of_a_probe));
  }
  return luck.fails_by_chance;
}

Confirmation Confirmer::confirm(const Evaluation& failed, std::int64_t cases_run) {
  using enum Confirmation::Is;
  if (repeats(failed)) {
    const int times = is_unsteady_ || is_about_chance(property_) ? repeats_when_unsteady : usual_repeats;
    return {earlier_ == nullptr || earlier_->passes(failed.scenario(), times) ? Confirmed : Standing};
  }
  if (earlier_luck(failed).fails_by_chance) return {Standing};
  if (!is_about_chance(property_) || failed.traced < failed.runs.size()) {
    return {earlier_fails_by_chance(failed, 10 * cases_run) ? Standing : Unrepeated};
  }
  const int tries_to_show = measure_tries_to_show(failed, cases_run);
  return {earlier_fails_by_chance(failed, std::int64_t{20} * tries_to_show) ? Standing : Confirmed, tries_to_show};
}

}  // namespace tickcheck
