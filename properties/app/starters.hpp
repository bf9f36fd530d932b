// The adapters that `init` writes out.
#pragma once

#include <span>
#include <string_view>

namespace tickcheck {

struct Starter {
  std::string_view language;
  std::string_view file_name;
  std::string_view compiler;  // the program that builds the file; empty if there is none
  std::string_view runner;    // the program that runs the file, or what it was built into
};

std::span<const Starter> all_starters();
std::string_view starter_text(std::string_view file_name);

}  // namespace tickcheck
