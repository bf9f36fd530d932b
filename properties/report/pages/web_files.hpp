// The files of web/, which are built into the program.
#pragma once

#include <string>
#include <string_view>

namespace tickcheck {

// Throws std::out_of_range if there is none.
std::string_view web_file(std::string_view file_name);

// A module and all that it imports, as one module. So their top-level names must differ, and an import is one line.
std::string bundled_script(std::string_view file_name);

}  // namespace tickcheck
