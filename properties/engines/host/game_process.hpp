// A game in any language: a program that speaks JSON Lines. docs/play.md describes the protocol.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engines/host/process_engine.hpp"
#include "model/play/game.hpp"

namespace tickcheck::play {

// It has the life cycle of an engine's process.
class GameProcess : public Game {
 public:
  // The last lines that the running program has printed, other than answers.
  virtual std::string log() const = 0;
  // A message for each name in the greeting, or in the first answers, that looks misspelt.
  virtual std::vector<std::string> slips() = 0;
};

std::unique_ptr<GameProcess> make_game_process(ProcessSettings settings);

}  // namespace tickcheck::play
