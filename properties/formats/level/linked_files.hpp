// The files that a level points to: tilesets, templates, and levels that are saved apart.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace tickcheck {

// Gives the text of the file at a path. Throws InputError.
using LinkReader = std::function<std::string(const std::string& path)>;

// Takes ordinary files only, and no more than max_file_bytes of them in all.
LinkReader disk_link_reader();

// Where `link` leads from the file that holds it.
std::string follow_link(const std::string& holder, std::string_view link);

}  // namespace tickcheck
