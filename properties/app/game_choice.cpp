#include "app/game_choice.hpp"

#include <vector>

#include "support/escape.hpp"

namespace tickcheck {

void GameChoice::declare_command(Flags& flags) {
  flags.text({"--game-cmd", "COMMAND", "A shell command that starts the game, which speaks the game protocol"},
             command_);
}

Options GameChoice::options(const Options& defaults) const {
  Options all = shared_.options();
  all.insert(defaults.begin(), defaults.end());
  return all;
}

std::unique_ptr<play::GameProcess> GameChoice::make(const Options& defaults) const {
  if (!is_given()) throw InputError("say how to start the game, with --game-cmd 'COMMAND'");
  if (shared_.is_given()) throw InputError("give either a game or an engine, not both");
  return play::make_game_process({command_, options(defaults), shared_.timeout_s(), shared_.start_timeout_s()});
}

play::GameGreeting GameChoice::with_margins(play::GameGreeting greeting) const {
  greeting.engine.epsilon = shared_.epsilon().value_or(greeting.engine.epsilon);
  greeting.engine.tolerance = shared_.tolerance().value_or(greeting.engine.tolerance);
  return greeting;
}

std::string GameChoice::replay_command(const std::string& finding_path, const Context& context) const {
  std::vector<std::string> words = shared_.arguments();
  words.insert(words.begin(), {context.program, "replay", (finding_path.starts_with('-') ? "./" : "") + finding_path,
                               "--game-cmd", command_});
  return shell_command(words);
}

}  // namespace tickcheck
