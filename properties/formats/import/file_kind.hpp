// Tells the kinds of input file apart by their content.
#pragma once

#include <string>
#include <string_view>

namespace tickcheck {

enum class FileKind { Scenario, WorkedCases, Finding, Tiled, Ldtk, CaptureTable, CapFrameX };

// For a damaged file, the kind whose reader has the most helpful message.
FileKind kind_of_file(std::string_view text);

// As read_text, but a table of frame times may be larger than other files. Throws InputError.
std::string read_input_text(const std::string& path);

}  // namespace tickcheck
