#include "runner/size_governor.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace tickcheck {
namespace {

// No method gets this much slower from a world that is a quarter larger.
constexpr double slowdown_of_a_hang = 100;
constexpr double nearly_as_large = 0.8;

}  // namespace

// A longer run may spend more on a case.
double SizeGovernor::budget_seconds(std::int64_t index) const {
  return settings_.large_case_seconds * std::max(1.0, static_cast<double>(index) / 2048);
}

// Time is taken to grow as the square of the size.
int SizeGovernor::affordable_reach(std::int64_t index) const {
  const std::optional<Enlargement> large = supply_.enlargement_at(index);
  if (!large) return settings_.reach;
  double size = large->size;
  if (const auto timing = timings_.find(large->way); timing != timings_.end()) {
    size = std::min(size, timing->second.size * std::sqrt(budget_seconds(index) / timing->second.seconds));
  }
  if (const auto ceiling = ceilings_.find(large->way); ceiling != ceilings_.end())
    size = std::min<double>(size, ceiling->second);
  return std::max(1, static_cast<int>(size));
}

Evaluation SizeGovernor::evaluate_case(const Scenario& scenario, std::int64_t index) {
  const std::optional<Enlargement> large = supply_.enlargement_at(index);
  if (!large) return evaluate(property_, engine_, greeting_, scenario);
  const int size = affordable_reach(index);
  TimedEvaluation tried = evaluate_timed(scenario);
  if (tried.timed_out()) return tell_hang_from_slowness(index, size, std::move(tried));
  held_back_ += size < large->size ? 1 : 0;
  // A small, quick case shows mostly the fixed cost of a run.
  Timing& timing = timings_[large->way];
  if (size >= timing.size || tried.seconds > budget_seconds(index) / 4) timing = {size, tried.seconds};
  return std::move(tried.evaluation);
}

SizeGovernor::TimedEvaluation SizeGovernor::evaluate_timed(const Scenario& scenario) {
  const double start = clock_();
  Evaluation evaluation = evaluate(property_, engine_, greeting_, scenario);
  return {std::move(evaluation), std::max(clock_() - start, 1e-9)};
}

SizeGovernor::TimedEvaluation SizeGovernor::evaluate_at_size(std::int64_t index, int size) {
  const std::optional<Scenario> scenario = supply_.at(index, size).scenario;
  return scenario ? evaluate_timed(*scenario) : TimedEvaluation{};
}

// A hash table that is full may be probed for ever. That shows as a cliff, which bisection over the size finds.
Evaluation SizeGovernor::tell_hang_from_slowness(std::int64_t index, int size, TimedEvaluation hung) {
  const double timeout_s = hung.seconds;
  int quick = 0;
  int hanging = size;
  for (bool has_just_hung = true; quick < nearly_as_large * hanging && hanging - quick > 1;) {
    if (has_just_hung) {
      // The smallest form is an ordinary case. It also takes the time that the engine needs to start again.
      TimedEvaluation least = evaluate_at_size(index, 1);
      if (least.timed_out()) return std::move(least.evaluation);
    }
    const int middle = (quick + hanging) / 2;
    TimedEvaluation tried = evaluate_at_size(index, middle);
    has_just_hung = tried.timed_out();
    if (has_just_hung) {
      hanging = middle;
      hung = std::move(tried);
    } else if (tried.seconds * slowdown_of_a_hang < timeout_s) {
      quick = middle;
    } else {
      ++held_back_;
      ceilings_[supply_.enlargement_at(index)->way] = std::max(1, middle / 2);
      return std::move(tried.evaluation);
    }
  }
  return std::move(hung.evaluation);
}

}  // namespace tickcheck
