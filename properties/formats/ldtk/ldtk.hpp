// Projects from the LDtk editor, and their levels that are saved apart.
#pragma once

#include <string>
#include <string_view>

#include "formats/level/level.hpp"
#include "formats/level/linked_files.hpp"

namespace tickcheck {

// `wanted` is LEVEL or WORLD/LEVEL; if it is empty, the first level is taken. Throws InputError.
Level read_ldtk_level(std::string_view text, const std::string& path, std::string_view wanted,
                      const LinkReader& read_link);

}  // namespace tickcheck
