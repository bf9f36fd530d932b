// Maps from the Tiled editor, as TMX or JSON.
#pragma once

#include <string>
#include <string_view>

#include "formats/level/level.hpp"
#include "formats/level/linked_files.hpp"

namespace tickcheck {

// Throws InputError. A tileset or template that cannot be read is a warning, until a solid layer needs it.
Level read_tiled_map(std::string_view text, const std::string& path, const LinkReader& read_link);

}  // namespace tickcheck
