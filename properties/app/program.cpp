#include "app/program.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <new>

#include "app/command.hpp"
#include "app/report_output.hpp"
#include "checks/expectations.hpp"
#include "support/escape.hpp"
#include "support/suggest.hpp"

namespace tickcheck {
namespace {

using Arguments = std::vector<std::string>;

void print_program_help(const Context& context) {
  const std::string program = shell_word(context.program);
  context.out << "tickcheck finds game-loop faults in any 2D engine, and the smallest world that shows each.\n\n"
              << fmt::format("Usage: {} [COMMAND] [OPTIONS]\n\nCommands:\n", program);
  for (const CommandEntry& entry : all_commands())
    context.out << fmt::format("  {:<10}{}\n", entry.name, entry.summary);
  context.out << fmt::format("\nWith no command it runs {}. `{} COMMAND --help` gives a command's options,\n",
                             all_commands().front().name, program)
              << "and --version the version.\n\n"
              << "Exit status: 0 all held; 1 a property was violated; 2 bad usage or input; 3 no conclusion.\n";
}

const CommandEntry& find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : all_commands()) {
    if (entry.name == name) return entry;
    names.push_back(entry.name);
  }
  throw InputError(unknown_name("command", name, names));
}

void flush_results(const Context& context) {
  if (!context.out.flush()) throw InputError("standard output cannot be written");
}

std::string describe_error(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

ExitStatus run_command(const CommandEntry& entry, const Arguments& arguments, const Context& context) {
  const std::unique_ptr<Command> command = entry.make();
  Flags flags(fmt::format("{} {}", shell_word(context.program), entry.name), std::string(entry.summary));
  command->declare(flags);
  try {
    if (!flags.parse(arguments)) {
      context.out << flags.help();
      return ExitStatus::Held;
    }
    write_junit_of_no_report(flags, "the run was cut short");
    const ExitStatus status = command->run(context);
    flush_results(context);
    return status;
  } catch (const std::exception& error) {
    write_junit_of_no_report(flags, describe_error(error));
    throw;
  }
}

ExitStatus dispatch(const Arguments& arguments, const Context& context) {
  if (arguments.empty()) return run_command(all_commands().front(), {}, context);
  const std::string& first = arguments.front();
  if (first == "help" && arguments.size() > 1) return run_command(find_command(arguments[1]), {"--help"}, context);
  if (first == "help" || first == "--help" || first == "-h") {
    print_program_help(context);
    return ExitStatus::Held;
  }
  if (first == "--version") {
    context.out << "tickcheck " TICKCHECK_VERSION "\n";
    return ExitStatus::Held;
  }
  if (first.starts_with('-')) return run_command(all_commands().front(), arguments, context);
  return run_command(find_command(first), {arguments.begin() + 1, arguments.end()}, context);
}

ExitStatus print_error(const Context& context, std::string_view message, ExitStatus status) {
  context.err << "tickcheck: " << printable_lines(message) << '\n';
  return status;
}

int columns_of_standard_error() {
  const char* kind = std::getenv("TERM");
  if (::isatty(STDERR_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) return 0;
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::vector<const Property*> Context::all_properties() const {
  std::vector<const Property*> all(properties.begin(), properties.end());
  if (std::ranges::count(all, expectations().name(), &Property::name) == 0) all.push_back(&expectations());
  return all;
}

const Property& Context::property(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const Property* property : all_properties()) {
    if (property->name() == name) return *property;
    names.push_back(property->name());
  }
  throw InputError(unknown_name("property", name, names));
}

void Context::warn(std::string_view message) const {
  err << "tickcheck: warning: " << printable_lines(message) << '\n';
}

ExitStatus run_program(const Arguments& arguments, const Context& context) {
  try {
    const ExitStatus status = dispatch(arguments, context);
    flush_results(context);
    return status;
  } catch (const InputError& error) {
    return print_error(context, error.what(), ExitStatus::BadInput);
  } catch (const std::exception& error) {
    return print_error(context, describe_error(error), ExitStatus::NoConclusion);
  }
}

int run_main(int argc, char** argv, const Catalog& catalog, std::span<const Property* const> properties) {
  const Context context{catalog,   properties, argc > 0 ? argv[0] : "tickcheck",
                        std::cout, std::cerr,  columns_of_standard_error()};
  return static_cast<int>(run_program({argv + (argc > 0 ? 1 : 0), argv + argc}, context));
}

}  // namespace tickcheck
