// The readers of levels and captures, each with inputs to start from. Each throws InputError or Failure.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickcheck::fuzz {

// What follows a form feed is the content of every file that the level points to.
void import_tiled(std::string_view bytes);
void import_ldtk(std::string_view bytes);
void import_capture(std::string_view bytes);

std::vector<std::string> tmx_examples();
std::vector<std::string> tiled_json_examples();
std::vector<std::string> ldtk_examples();
std::vector<std::string> capture_table_examples();
std::vector<std::string> capframex_examples();

}  // namespace tickcheck::fuzz
