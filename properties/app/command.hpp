// One command of the program. Each is a file of its own, with a line here and one in commands.cpp.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "app/flags.hpp"
#include "app/program.hpp"

namespace tickcheck {

class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(Flags& flags) = 0;
  // Throws InputError for exit status 2, and EngineUnusable for 3.
  virtual ExitStatus run(const Context& context) = 0;
};

struct CommandEntry {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)();
};

// In the order of the help. The first is the default.
std::span<const CommandEntry> all_commands();

std::unique_ptr<Command> make_check_command();
std::unique_ptr<Command> make_play_command();
std::unique_ptr<Command> make_init_command();
std::unique_ptr<Command> make_doctor_command();
std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_replay_command();
std::unique_ptr<Command> make_view_command();
std::unique_ptr<Command> make_import_command();
std::unique_ptr<Command> make_loops_command();
std::unique_ptr<Command> make_compare_command();
std::unique_ptr<Command> make_envelope_command();
std::unique_ptr<Command> make_list_command();

}  // namespace tickcheck
