#include <algorithm>

#include "checks/play/compare.hpp"
#include "checks/play/properties.hpp"

namespace tickcheck::play {
namespace {

// The runner starts a new process for this plan, so the first run shows the play with nothing before it.
std::vector<Play> plan_repeats(const PlayCase& each, const GameGreeting& /*game*/, Effort /*effort*/) {
  std::vector<Play> plan{each.play, each.play};
  for (Play decoy : each.decoys) {
    decoy.from = ticks_of(decoy.hold);
    plan.push_back(std::move(decoy));
  }
  plan.insert(plan.end(), 2, each.play);
  plan.back().from = ticks_of(each.play.hold);
  return plan;
}

std::optional<Fault> difference_of_repeat(const PlayRun& first, const PlayRun& again, double epsilon,
                                          bool after_decoy) {
  const bool is_same_request = again.play.from == first.play.from;
  std::optional<Fault> fault =
      first_difference(first, again, epsilon, is_same_request ? Compared::Everything : Compared::Bodies);
  if (!fault && again.trace.ticks.empty() && first.tick_number(first.trace.ticks.size()) > again.play.from) {
    fault = fault_at(first, again.play.from - first.play.from, "", "there is no such tick");
  }
  if (!fault) return fault;
  fault->subject = fault->violation.kind = "differs";
  fault->violation.message += !is_same_request ? " when the same play is reported with another `from`"
                              : after_decoy    ? " when the same play follows another one"
                                               : " when the same play is run again";
  return fault;
}

// Each run is held against the last. What the first play leaves behind then hides no noise further on.
PlayJudgement judge_repeats(std::span<const PlayRun> runs, const GameGreeting& game) {
  const PlayRun* last = runs.data();
  PlayJudgement judgement{.exercised = has_player_moved(*last)};
  for (const PlayRun& run : runs.subspan(1)) {
    if (run.play.hold != last->play.hold || run.play.level != last->play.level || run.play.seed != last->play.seed)
      continue;
    // A difference in a later part of the play is news only if the whole plays agree.
    if (run.play.from != last->play.from && !judgement.faults.empty()) break;
    const bool after_decoy = &run != last + 1;
    if (std::optional<Fault> fault = difference_of_repeat(*last, run, game.engine.epsilon, after_decoy)) {
      judgement.faults.push_back(std::move(*fault));
      judgement.exercised = true;
    }
    if (run.play.from == last->play.from) last = &run;
  }
  std::ranges::stable_sort(judgement.faults, {}, &Fault::proven_at);
  return judgement;
}

}  // namespace

const PlayProperty determinism{"determinism", "one request gives one answer", plan_repeats, judge_repeats};

}  // namespace tickcheck::play
