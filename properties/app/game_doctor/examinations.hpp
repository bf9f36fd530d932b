// What `doctor` tries on a game. Each may throw EngineFault or EngineUnusable.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "app/doctor/doctor.hpp"
#include "model/play/game.hpp"

namespace tickcheck::play {

using GameRemarks = std::vector<Remark>;

// Long enough for a player to land where the level drops it.
inline constexpr double settling_seconds = 2;

// A game, and the plain plays that several examinations share.
class GameUnderTest {
 public:
  explicit GameUnderTest(Game& game) : game_(game), greeting_(game.greeting()) {}

  const GameGreeting& greeting() const { return greeting_; }
  void restart() { game_.restart(); }
  PlayTrace run(const Play& play) { return game_.run(play, Effort::Proof); }

  // In the first level.
  Play play_of(Hold hold) const { return {.level = greeting_.levels.front(), .seed = 1, .hold = std::move(hold)}; }
  Held wait(double seconds) const { return {greeting_.ticks_in(seconds), 0}; }
  // Each button in turn for a moment, and then time to come to rest.
  Hold tour() const;

 private:
  Game& game_;
  GameGreeting greeting_;
};

// The index of the first tick that differs by more than `epsilon` px, or that only one has. npos if there is none.
std::size_t first_unlike_tick(const std::vector<Tick>& a, const std::vector<Tick>& b, double epsilon);

// plays.cpp
void examine_tick_counts(GameUnderTest& game, GameRemarks& remarks);
void examine_repeats(GameUnderTest& game, GameRemarks& remarks);
void examine_from(GameUnderTest& game, GameRemarks& remarks);
void examine_marks(GameUnderTest& game, GameRemarks& remarks);
void examine_buttons(GameUnderTest& game, GameRemarks& remarks);
void examine_frames(GameUnderTest& game, GameRemarks& remarks);

// places.cpp
void examine_gravity(GameUnderTest& game, GameRemarks& remarks);
void examine_solids(GameUnderTest& game, GameRemarks& remarks);
void examine_sinking(GameUnderTest& game, GameRemarks& remarks);

}  // namespace tickcheck::play
