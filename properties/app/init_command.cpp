#include <fmt/core.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <ostream>

#include "app/command.hpp"
#include "app/starters.hpp"
#include "support/escape.hpp"
#include "support/suggest.hpp"

namespace tickcheck {
namespace {

const Starter& find_starter(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Starter& starter : all_starters()) {
    if (starter.name == name) return starter;
    names.push_back(starter.name);
  }
  throw InputError(unknown_name("language", name, names));
}

void write_new_file(const std::string& path, std::string_view content) {
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr && errno == EEXIST) throw InputError(path + " exists already, and is left as it is");
  if (file == nullptr) throw InputError(fmt::format("{}: {}", path, std::strerror(errno)));
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  if (std::fclose(file) == 0 && written) return;
  const std::string cause = std::strerror(errno);
  std::remove(path.c_str());
  throw InputError(fmt::format("{}: {}", path, cause));
}

// All of them or none. Gives their names.
std::vector<std::string> write_starter(const Starter& starter) {
  std::vector<std::string> written;
  try {
    for (const std::string_view file : starter.files) {
      const std::string name = std::filesystem::path(file).filename();
      write_new_file(name, starter_text(file));
      written.push_back(name);
    }
  } catch (const InputError&) {
    for (const std::string& name : written) std::remove(name.c_str());
    throw;
  }
  return written;
}

void print_next_steps(const Starter& starter, const std::vector<std::string>& written, const Context& context) {
  const char* const usual_advice = "Try it as it is, then put your own game where it says YOUR GAME.";
  context.out << fmt::format("Wrote {}: {}.\n{}\n\n", fmt::join(written, " and "),
                             starter.is_game ? "a tiny game, and the kit that lets tickcheck play it"
                                             : "a small game loop, and the adapter that lets tickcheck drive it",
                             starter.advice.empty() ? usual_advice : starter.advice);
  if (!starter.prepare.empty()) context.out << "  " << starter.prepare << '\n';
  const char* const flag = starter.is_game ? "--game-cmd" : "--engine-cmd";
  for (const char* command : {"doctor", starter.is_game ? "play" : "check"}) {
    context.out << "  " << shell_command({context.program, command, flag, std::string(starter.command)}) << '\n';
  }
}

class InitCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.file("KIT",
               "For a game: pygame, javascript-game, love, lua, csharp-game, cpp-game or godot. "
               "For an engine: python, javascript or csharp",
               language_);
  }

  ExitStatus run(const Context& context) override {
    const Starter& starter = find_starter(language_);
    print_next_steps(starter, write_starter(starter), context);
    return ExitStatus::Held;
  }

 private:
  std::string language_;
};

}  // namespace

std::unique_ptr<Command> make_init_command() { return std::make_unique<InitCommand>(); }

}  // namespace tickcheck
