// The flags that choose the game under test, for every command that has one.
#pragma once

#include <memory>
#include <string>

#include "app/engine_choice.hpp"
#include "engines/host/game_process.hpp"

namespace tickcheck {

class GameChoice {
 public:
  // A game shares --option, the timeouts, --epsilon and --tolerance with an engine. `shared` must outlive this.
  explicit GameChoice(const EngineChoice& shared) : shared_(shared) {}

  // --game-cmd.
  void declare_command(Flags& flags);
  bool is_given() const { return !command_.empty(); }

  // The options of the command line, and then those of `defaults` that it does not set.
  Options options(const Options& defaults = {}) const;
  // It starts when it is first needed. Throws InputError if no game is given, or an engine is too.
  std::unique_ptr<play::GameProcess> make(const Options& defaults = {}) const;
  // With the tolerance and the epsilon of the command line, if it has them.
  play::GameGreeting with_margins(play::GameGreeting greeting) const;

  // The shell command that replays a finding of this game.
  std::string replay_command(const std::string& finding_path, const Context& context) const;

 private:
  const EngineChoice& shared_;
  std::string command_;
};

}  // namespace tickcheck
