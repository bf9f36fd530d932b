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
  if (!each.decoys.empty()) plan.push_back(each.play);
  plan.push_back(each.play);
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

PlayJudgement judge_repeats(std::span<const PlayRun> runs, const GameGreeting& game) {
  const PlayRun& first = runs.front();
  PlayJudgement judgement{.exercised = has_player_moved(first)};
  bool after_decoy = false;
  for (const PlayRun& other : runs.subspan(1)) {
    if (other.play.hold != first.play.hold || other.play.level != first.play.level ||
        other.play.seed != first.play.seed) {
      after_decoy = true;
    } else if (std::optional<Fault> fault = difference_of_repeat(first, other, game.engine.epsilon, after_decoy)) {
      return {.exercised = true, .faults = {std::move(*fault)}};
    }
  }
  return judgement;
}

}  // namespace

const PlayProperty determinism{"determinism", "one request gives one answer", plan_repeats, judge_repeats};

}  // namespace tickcheck::play
