#include "support/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "support/escape.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

std::size_t cell_width(const std::string& cell) { return position_in(cell, cell.size()).column - 1; }

std::string markdown_link(const std::string& text, std::string_view path) {
  std::string target;
  for (const unsigned char byte : path) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == '/' || byte == '-' || byte == '_' || byte == '.';
    target += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return path.empty() ? text : fmt::format("[{}]({})", text, target);
}

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)), widths_(columns_.size()) {
  std::vector<std::string> headings;
  headings.reserve(columns_.size());
  for (const Column& column : columns_) headings.push_back(column.heading);
  add_row(std::move(headings));
}

void Table::add_row(std::vector<std::string> cells, std::vector<std::string> links) {
  cells.resize(columns_.size());
  links_.emplace_back(std::move(links)).resize(columns_.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = printable(cells[i]);
    widths_[i] = std::max(widths_[i], cell_width(cells[i]));
  }
  rows_.push_back(std::move(cells));
}

std::string Table::text() const {
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths_[i] - cell_width(row[i]), ' ');
      text.append(columns_[i].align == Align::Left ? row[i] + padding : padding + row[i]).append("  ");
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string Table::markdown() const {
  std::string text;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      text += fmt::format("| {} ", markdown_link(escape_markdown(rows_[row][i]), links_[row][i]));
    }
    text += "|\n";
    if (row > 0) continue;
    for (const Column& column : columns_) text += column.align == Align::Right ? "| ---: " : "| --- ";
    text += "|\n";
  }
  return text;
}

}  // namespace tickcheck
