// One thread of a search: it plays on from known places, and has what looks wrong confirmed.
#pragma once

#include <deque>
#include <optional>

#include "runner/play/confirm.hpp"

namespace tickcheck::play {

// Every call may throw EngineUnusable.
class Explorer {
 public:
  Explorer(SharedSearch& search, Game& game, std::uint64_t seed)
      : search_(search), game_(game), greeting_(search.settings.game), confirmer_(search, game), dice_(seed) {}

  void try_again(const Found& earlier);
  void play_once();

 private:
  Hold buttons_to_go_on_with(const Outset& outset);
  // Runs the outset's play and judges it. A play that ends in a doubtful situation is run once more, for longer.
  std::optional<PlayRun> play_and_judge(const Outset& outset, Play play, bool may_go_on = true);
  // Takes the run's trace. False if the game crashed, hung or gave an error.
  bool take(const Outset& outset, PlayRun& run);
  bool begins_as_remembered(const Outset& outset, const PlayRun& run);
  // Gives the number of ticks that would settle what is still in doubt.
  int judge(const Outset& outset, const PlayRun& run);

  void straighten(const Outset& outset);
  void try_other_seed(const Outset& outset, Play play);
  void check_for_stuck(const Outset& outset, const PlayRun& played);
  void check_repeat(const Outset& outset, const PlayRun& played);
  void check_frames(const Outset& outset, const PlayRun& played);
  std::vector<Play> decoys();

  SharedSearch& search_;
  Game& game_;
  const GameGreeting& greeting_;
  PlayConfirmer confirmer_;
  Dice dice_;
  std::int64_t plays_ = 0;
  std::int64_t plays_between_straightenings_ = 0;
  std::int64_t straightened_at_ = 0;
  std::uint64_t repeats_ = 0;
  bool has_tunneled_ = false;  // in the play that was last judged
  std::deque<Play> recent_;
};

}  // namespace tickcheck::play
