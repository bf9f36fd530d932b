// What `init` writes out: adapters for engines, and kits for games.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace tickcheck {

struct Starter {
  std::string_view name;
  bool is_game = false;
  std::vector<std::string_view> files;  // below engines/kits/; each is written without its folder
  std::string_view prepare;             // a command that must run first, if any
  std::string_view command;             // for --engine-cmd or --game-cmd
  std::string_view advice{};            // how to put one's own game in, if not in the usual way
};

std::span<const Starter> all_starters();
std::string_view starter_text(std::string_view file_name);

}  // namespace tickcheck
