// The game itself. It knows no window and no keyboard.
#pragma once

#include <cstdint>

#include "level.hpp"
#include "tickcheck/reference/game.hpp"

namespace platformer {

struct Controls {
  tc::Button left;
  tc::Button right;
  tc::Button jump;
  tc::Button fire;
  tc::Button down;
};

// Whether a game can be rewound, and saved as a scenario. That costs a copy of the movers in every tick.
enum class History : std::uint8_t { Kept, None };

// Changes to the world go through Game::submit where they can, so that a recording replays them. A scenario has no word
// for crouching, dropping or burning.
class Platformer {
 public:
  explicit Platformer(History history = History::Kept);
  // The game's callbacks point to this object.
  Platformer(const Platformer&) = delete;
  Platformer& operator=(const Platformer&) = delete;

  tc::Game& game() { return game_; }
  const tc::Game& game() const { return game_; }
  Controls& controls() { return controls_; }

  bool won() const { return state_.won; }
  bool lost() const { return !game_.world().find(key::player); }

 private:
  // What the world does not hold. It is saved with the world, so a rewind takes it back too.
  struct State {
    bool faces_left = false;
    bool won = false;
  };

  void steer_player();
  void duck(tc::BodyId player, bool is_held);
  void burn_player();
  void turn_lift();
  void react(const tc::Event& event);

  tc::Game game_;
  Controls controls_;
  State state_;
};

}  // namespace platformer
