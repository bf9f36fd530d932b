#include "support/table.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

std::size_t cell_width(const std::string& cell) { return position_in(cell, cell.size()).column - 1; }

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)), widths_(columns_.size()) {
  std::vector<std::string> headings;
  headings.reserve(columns_.size());
  for (const Column& column : columns_) headings.push_back(column.heading);
  add_row(std::move(headings));
}

void Table::add_row(std::vector<std::string> cells) {
  cells.resize(columns_.size());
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

}  // namespace tickcheck
