// A game that is built on the reference, as an engine under test. Link tickcheck::recording.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "tickcheck/engine.hpp"
#include "tickcheck/reference/game.hpp"

namespace tickcheck {

// Any of the functions may be left empty.
struct ReferenceGame {
  std::string name = "my-game";
  // A scenario sets the tick rate, the gravity and the longest frame.
  reference::GameDef settings{};
  // Adds your systems and state to each new world, before the scenario's bodies are spawned.
  std::function<void(reference::World&)> set_up{};
  // What you give to Game::before_tick and Game::after_tick.
  std::function<void(reference::Game&)> before_tick{};
  std::function<void(reference::Game&)> after_tick{};
  // The greeting starts as the reference's own for these settings. Say here what your systems change, such as a limit.
  std::function<void(Greeting&)> amend_greeting{};
};

std::unique_ptr<Engine> make_engine(ReferenceGame game);

}  // namespace tickcheck
