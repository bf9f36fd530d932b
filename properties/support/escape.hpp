// Keeps users' text as text, wherever we put it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickcheck {

// For a terminal: as `printable`, but line breaks stay, and each later line starts with `indent`.
std::string printable_lines(std::string_view text, std::string_view indent = "  ");

// Spells out what XML cannot hold, as `printable` does. Line breaks stay.
std::string fit_for_xml(std::string_view text);

// For the text or an attribute of HTML or SVG: as above, and with the markup escaped.
std::string escape_xml(std::string_view text);

// For a line or a table cell of Markdown, as GitHub reads it.
std::string escape_markdown(std::string_view text);

// One word for a shell, quoted only if it must be. It is printable, too.
std::string shell_word(std::string_view word);
std::string shell_command(const std::vector<std::string>& words);

}  // namespace tickcheck
