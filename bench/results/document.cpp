#include "results/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/escape.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::bench {
namespace {

Table table_of(const Section& section) {
  Table table(section.columns);
  for (const std::vector<std::string>& row : section.rows) table.add_row(row);
  return table;
}

}  // namespace

std::string Section::add_note(const std::string& note) {
  const auto index = std::ranges::find(notes, note) - notes.begin();
  if (index == std::ssize(notes)) notes.push_back(note);
  return fmt::format("({})", index + 1);
}

std::string as_text(const Document& document) {
  std::string text;
  for (const Section& section : document) {
    if (section.rows.empty()) continue;
    text += fmt::format("\n== {} ==\n", section.heading);
    if (!section.introduction.empty()) text += printable(section.introduction) + "\n\n";
    text += table_of(section).text();
    for (std::size_t i = 0; i < section.notes.size(); ++i) {
      text += fmt::format("({}) {}\n", i + 1, printable(section.notes[i]));
    }
  }
  return text;
}

std::string as_markdown(const Document& document) {
  std::string text;
  for (const Section& section : document) {
    if (section.rows.empty()) continue;
    text += fmt::format("{}### {}\n\n", text.empty() ? "" : "\n", section.heading);
    if (!section.introduction.empty()) text += escape_markdown(section.introduction) + "\n\n";
    text += table_of(section).markdown();
    for (std::size_t i = 0; i < section.notes.size(); ++i) {
      text += fmt::format("{}{}. {}\n", i == 0 ? "\n" : "", i + 1, escape_markdown(section.notes[i]));
    }
  }
  return text;
}

std::string replace_figures(std::string_view page, std::string_view figures, std::string_view source) {
  const std::size_t begin = page.find(figures_begin);
  const std::size_t end = page.find(figures_end, begin);
  if (end == std::string_view::npos) {
    throw InputError(fmt::format("{}: expected a line {} and a later one {}", source, figures_begin, figures_end));
  }
  return fmt::format("{}\n\n{}\n{}", page.substr(0, begin + figures_begin.size()), figures, page.substr(end));
}

}  // namespace tickcheck::bench
