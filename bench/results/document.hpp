// Headed tables, written once and shown as text or as Markdown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/table.hpp"

namespace tickcheck::bench {

// All of it is plain text.
struct Section {
  std::string heading;
  std::string introduction;
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> notes;

  // Returns the note's mark, such as "(2)". The same note gets the same mark.
  std::string add_note(const std::string& note);
};

// Sections without rows are left out.
using Document = std::vector<Section>;

std::string as_text(const Document& document);
std::string as_markdown(const Document& document);

inline constexpr std::string_view figures_begin = "<!-- figures: begin -->";
inline constexpr std::string_view figures_end = "<!-- figures: end -->";

// The page, with `figures` between those two marks. Throws an InputError that names `source` if it lacks them.
std::string replace_figures(std::string_view page, std::string_view figures, std::string_view source);

}  // namespace tickcheck::bench
