// The properties of a play: what each one plays for a case, and how it judges the traces.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/play/finding.hpp"

namespace tickcheck::play {

struct PlayCase {
  Play play;
  std::vector<Play> decoys;  // for `determinism`: other plays, which may leave something behind in the game
};

struct PlayJudgement {
  bool exercised = false;
  std::vector<Fault> faults;  // in the order of their ticks
  int ticks_to_decide = 0;    // the play ended in a doubtful situation, and so many more ticks would settle it
};

struct PlayProperty {
  std::string_view name;
  std::string_view summary;
  // The plays to run for a case, with its own first. None, if it is no case for this property.
  std::vector<Play> (*plan)(const PlayCase& each, const GameGreeting& game, Effort effort);
  // Judges the runs of a plan. Each has a layout.
  PlayJudgement (*judge)(std::span<const PlayRun> runs, const GameGreeting& game);
};

extern const PlayProperty no_tunneling;
extern const PlayProperty in_bounds;
extern const PlayProperty never_stuck;
extern const PlayProperty rules;
extern const PlayProperty determinism;
extern const PlayProperty frame_independence;
// Its faults are the goals that a play reaches.
extern const PlayProperty goal;

// All but `goal`, in the order in which they are reported.
std::span<const PlayProperty* const> play_properties();
// Also `goal`. Null if none has that name.
const PlayProperty* find_play_property(std::string_view name);

// Why the game cannot be judged by it; empty if it can.
std::string_view why_skipped(const PlayProperty& property, const GameGreeting& game);

// The plan of a property that needs no other play.
std::vector<Play> the_play_alone(const PlayCase& each, const GameGreeting& game, Effort effort);

// A fault that one tick of a run shows, at the player's place.
Fault fault_at(const PlayRun& run, std::size_t index, std::string kind, std::string message);
// The text without its numbers, so that "hp is -1" and "hp is -20" are one subject.
std::string without_numbers(std::string_view text);
bool has_player_moved(const PlayRun& run);

}  // namespace tickcheck::play
