// Trying one case on a game. The search, the shrinker and `replay` all come through here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/play/properties.hpp"

namespace tickcheck::play {

// A game, and the greeting that it is judged by.
struct JudgedGame {
  Game& game;
  const GameGreeting& greeting;
};

// A play to which the game gave no trace.
struct LostPlay {
  Play play;
  Violation violation;
  bool is_certain = true;  // false for a hang that was not waited out
  int answered = 0;        // ticks at its start that are likely not to blame
};

struct PlayEvaluation {
  std::vector<PlayRun> runs;
  PlayJudgement judgement;
  std::optional<LostPlay> lost;  // then only `rules` has a judgement

  // The last one of that kind and subject; null if there is none.
  const Fault* fault_like(const Fault& other) const;
};

// Fills in the run's trace, but keeps a layout that it has if the game sends none. Throws EngineUnusable.
std::optional<LostPlay> take_trace(Game& game, PlayRun& run, Effort effort);

// Plans, runs and judges a case whose play is reported from its first tick. Throws EngineUnusable.
PlayEvaluation evaluate(const PlayProperty& property, JudgedGame judged, const PlayCase& each, Effort effort);

// For `rules`: finds the tick and the place of a loss, and gives them as a fault.
void locate_loss(PlayEvaluation& evaluation, JudgedGame judged);

// A case that shows the fault, with all effort, in one of so many tries. If none does, it gives the last try.
PlayEvaluation prove(const PlayProperty& property, JudgedGame judged, const PlayCase& each, const Fault& fault,
                     int tries);

// The finding's case, for a game whose buttons may have changed.
PlayCase case_of(const PlayFinding& finding, const GameGreeting& game);

// Gives the finding this fault and the runs that show it.
void take_evidence(PlayFinding& finding, const Fault& fault, std::vector<PlayRun> runs);

}  // namespace tickcheck::play
