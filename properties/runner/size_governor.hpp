// Keeps large cases to what an engine can do in good time. We chose their size, so to be slow on one is no fault: an
// engine that tests all pairs of bodies is correct, and takes sixteen times as long on four times as many.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <utility>

#include "generate/reach.hpp"
#include "runner/case_supply.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck {

class SizeGovernor {
 public:
  // What it is given by reference must outlive it. The clock counts seconds.
  SizeGovernor(const Property& property, Engine& engine, const Greeting& greeting, const CaseSupply& supply,
               const CheckSettings& settings, std::function<double()> clock)
      : property_(property),
        engine_(engine),
        greeting_(greeting),
        supply_(supply),
        settings_(settings),
        clock_(std::move(clock)) {}

  // The case, smaller than planned if the engine would take too long over it.
  SuppliedCase case_at(std::int64_t index) const { return supply_.at(index, affordable_reach(index)); }

  // Evaluates what case_at gave. If a large case times out, this gives the evaluation of a smaller form of it, which is
  // a hang only if the engine is quick on one that is nearly as large.
  Evaluation evaluate_case(const Scenario& scenario, std::int64_t index);

  // How many cases were made smaller.
  std::int64_t held_back() const { return held_back_; }

 private:
  struct Timing {
    int size = 0;
    double seconds = 0;
  };

  struct TimedEvaluation {
    Evaluation evaluation;
    double seconds = 0;

    bool timed_out() const { return evaluation.failed() && evaluation.violation().kind == hang_kind; }
  };

  double budget_seconds(std::int64_t index) const;
  int affordable_reach(std::int64_t index) const;
  TimedEvaluation evaluate_timed(const Scenario& scenario);
  TimedEvaluation evaluate_at_size(std::int64_t index, int size);
  Evaluation tell_hang_from_slowness(std::int64_t index, int size, TimedEvaluation hung);

  const Property& property_;
  Engine& engine_;
  const Greeting& greeting_;
  const CaseSupply& supply_;
  const CheckSettings& settings_;
  std::function<double()> clock_;
  std::map<Enlargement::Way, Timing> timings_;
  std::map<Enlargement::Way, int> ceilings_;  // for the ways in which a case has timed out
  std::int64_t held_back_ = 0;
};

}  // namespace tickcheck
