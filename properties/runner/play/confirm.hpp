// From a suspicion to a finding. The search sees only the end of each play, and hurries. So before anything is
// reported, the play is run again from its first tick, with all effort, and judged whole.
#pragma once

#include <vector>

#include "runner/play/evaluate.hpp"
#include "runner/play/shared_search.hpp"

namespace tickcheck::play {

// Every call may throw EngineUnusable.
class PlayConfirmer {
 public:
  PlayConfirmer(SharedSearch& search, Game& game) : search_(search), judged_{game, search.settings.game} {}

  // For a fault that was seen in the case, or in a part of it. True if it is a finding now, or was one before.
  bool confirm(const PlayProperty& property, PlayCase each, const Fault& seen, bool has_tunneled);
  // For a case that has not been judged yet. True if it has a fault.
  bool look_into(const PlayProperty& property, PlayCase each, bool has_tunneled);
  void look_into(const LostPlay& lost, bool has_tunneled);
  // For two runs that should have agreed. They are the finding themselves if no plan can make the game differ again.
  void confirm_difference(std::vector<PlayRun> pair, std::vector<Play> decoys);
  // A finding of an earlier search.
  void try_again(const Found& earlier);

 private:
  bool is_wanted(const PlayProperty& property, const Play& play, const Fault& fault, bool has_tunneled);
  PlayFinding make_finding(const PlayProperty& property, const Fault& fault, std::vector<PlayRun> runs,
                           int tries) const;
  void add(PlayFinding finding, bool has_tunneled, const std::string& path = "");

  SharedSearch& search_;
  JudgedGame judged_;
};

}  // namespace tickcheck::play
