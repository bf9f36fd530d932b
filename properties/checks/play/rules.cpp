// What the game itself says of a tick: that a rule is broken, or that a goal is reached.
#include <set>

#include "checks/play/properties.hpp"

namespace tickcheck::play {
namespace {

// A rule that stays broken is one fault, where it first broke. A crash, a hang and an error leave no trace to judge, so
// the runner reports those.
PlayJudgement judge_rules(std::span<const PlayRun> runs, const GameGreeting& /*game*/) {
  const PlayRun& run = runs.front();
  PlayJudgement judgement{.exercised = !run.trace.ticks.empty()};
  std::set<std::string> seen;
  for (std::size_t i = 0; i < run.trace.ticks.size(); ++i) {
    const std::optional<std::string>& broken = run.trace.ticks[i].broken;
    if (!broken) continue;
    const auto [subject, is_new] = seen.insert(without_numbers(*broken));
    // The first tick of a later part of a play may only go on with what began before it.
    if (!is_new || (i == 0 && run.play.from > 1)) continue;
    judgement.faults.push_back(fault_at(run, i, "broken-rule", "a rule of the game is broken: " + *broken));
    judgement.faults.back().subject = *subject;
  }
  return judgement;
}

PlayJudgement judge_goals(std::span<const PlayRun> runs, const GameGreeting& /*game*/) {
  const PlayRun& run = runs.front();
  PlayJudgement judgement;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < run.trace.ticks.size(); ++i) {
    const std::optional<std::string>& reached = run.trace.ticks[i].reached;
    if (!reached || !seen.insert(*reached).second) continue;
    judgement.faults.push_back(fault_at(run, i, "reached", "the player reaches " + *reached));
    judgement.faults.back().subject = *reached;
  }
  return judgement;
}

}  // namespace

const PlayProperty rules{"rules", "no rule of the game is broken, and it does not crash, hang or give an error",
                         the_play_alone, judge_rules};
const PlayProperty goal{goal_property, "some play reaches it", the_play_alone, judge_goals};

}  // namespace tickcheck::play
