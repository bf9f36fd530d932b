// What a search finds, and what it leaves behind.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/play/game.hpp"
#include "tickcheck/engine.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck::play {

// A play that reaches a goal is shrunk, saved and replayed as a finding of this property is. Its subject is the goal.
inline constexpr std::string_view goal_property = "goal";

struct Fault {
  Violation violation;  // its tick is where the trouble begins
  Vec2 where;           // the centre of the body, in that tick
  std::string subject;  // what tells it from others of its kind, if its place alone does not: such as a rule's text
  int proven_at = 0;    // the last tick that is needed to show it
};

struct PlayFinding {
  std::string property;
  Fault fault;
  GameGreeting game;  // with the tolerance and the epsilon that it was judged with
  Options options;
  std::uint64_t seed = 0;  // of the search
  // The play that fails, then any that it is compared with. After a crash, its trace lacks the last tick. The trace of
  // a play whose `from` is above 1 may be cut short.
  std::vector<PlayRun> runs;
  bool shrunk = false;
  int tries = 1;  // how often to play it, for a fault that shows only now and then
  // What the user put in place of the greeting's, if anything.
  std::optional<double> epsilon;
  std::optional<double> tolerance;

  const Play& play() const { return runs.front().play; }
};

struct VisitedCell {
  int column = 0;  // it begins at x = column * cell_px
  int row = 0;
  std::int64_t visits = 0;  // how often a play took the player's centre into it
};

// Where the plays of one level went.
struct LevelMap {
  std::string level;
  std::shared_ptr<const Layout> layout;  // null if the game never answered for this level
  double cell_px = 16;
  std::vector<VisitedCell> cells;
};

// Plays that lead a later search back to where this one has been.
struct SavedSearch {
  std::vector<std::string> buttons;
  std::vector<Play> plays;
};

}  // namespace tickcheck::play
