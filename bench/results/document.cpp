#include "results/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::bench {
namespace {

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    if (std::string_view("\\`*_[]<>|&~$").find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::string markdown_table(const Section& section) {
  std::string text;
  for (const Column& column : section.columns) text += fmt::format("| {} ", escape_markdown(column.heading));
  text += "|\n";
  for (const Column& column : section.columns) text += column.align == Align::Right ? "| ---: " : "| --- ";
  text += "|\n";
  for (std::vector<std::string> row : section.rows) {
    row.resize(section.columns.size());
    for (const std::string& cell : row) text += fmt::format("| {} ", escape_markdown(cell));
    text += "|\n";
  }
  return text;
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
    Table table(section.columns);
    for (const std::vector<std::string>& row : section.rows) table.add_row(row);
    text += fmt::format("\n== {} ==\n", section.heading);
    if (!section.introduction.empty()) text += printable(section.introduction) + "\n\n";
    text += table.text();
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
    text += markdown_table(section);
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
