// The command line as a library, so that any set of engines and properties can have a program of its own.
#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engines/host/catalog.hpp"
#include "report/report.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

// All that a command may use of the world outside.
struct Context {
  const Catalog& catalog;
  std::span<const Property* const> properties;
  std::string program;       // as the user called it, for the commands that we print
  std::ostream& out;         // results
  std::ostream& err;         // progress, warnings and errors
  int terminal_columns = 0;  // of `err`; 0 if that is no terminal

  // `properties`, and then `expectations`.
  std::vector<const Property*> all_properties() const;
  // Throws InputError if there is none.
  const Property& property(std::string_view name) const;
  void warn(std::string_view message) const;
};

// `arguments` are those after the program's name. Errors are printed, not thrown.
ExitStatus run_program(const std::vector<std::string>& arguments, const Context& context);

// The whole of a `main`.
int run_main(int argc, char** argv, const Catalog& catalog, std::span<const Property* const> properties);

}  // namespace tickcheck
