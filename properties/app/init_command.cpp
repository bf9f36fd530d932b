#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <ostream>

#include "app/command.hpp"
#include "app/starters.hpp"
#include "support/escape.hpp"
#include "support/suggest.hpp"

namespace tickcheck {
namespace {

const Starter& find_starter(std::string_view language) {
  std::vector<std::string_view> languages;
  for (const Starter& starter : all_starters()) {
    if (starter.language == language) return starter;
    languages.push_back(starter.language);
  }
  throw InputError(unknown_name("language", language, languages));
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

void print_next_steps(const Starter& starter, const Context& context) {
  context.out << fmt::format("Wrote {}: a small game loop, and the adapter that lets tickcheck drive it.\n",
                             starter.file_name)
              << "Try it as it is, then put your own game where it says YOUR GAME.\n\n";
  std::string runnable(starter.file_name);
  if (!starter.compiler.empty()) {
    context.out << fmt::format("  {} {}\n", starter.compiler, starter.file_name);
    runnable = runnable.substr(0, runnable.rfind('.')) + ".exe";
  }
  const std::string engine = fmt::format("{} {}", starter.runner, runnable);
  for (const char* command : {"doctor", "check"}) {
    context.out << "  " << shell_command({context.program, command, "--engine-cmd", engine}) << '\n';
  }
}

class InitCommand final : public Command {
 public:
  void declare(Flags& flags) override { flags.file("LANGUAGE", "python, javascript or csharp", language_); }

  ExitStatus run(const Context& context) override {
    const Starter& starter = find_starter(language_);
    write_new_file(std::string(starter.file_name), starter_text(starter.file_name));
    print_next_steps(starter, context);
    return ExitStatus::Held;
  }

 private:
  std::string language_;
};

}  // namespace

std::unique_ptr<Command> make_init_command() { return std::make_unique<InitCommand>(); }

}  // namespace tickcheck
