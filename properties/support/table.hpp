// Columns of text for a terminal.
#pragma once

#include <string>
#include <vector>

namespace tickcheck {

enum class Align { Left, Right };

struct Column {
  std::string heading;
  Align align = Align::Left;
};

class Table {
 public:
  explicit Table(std::vector<Column> columns);

  // Cells are made printable. Those left off the end are empty.
  void add_row(std::vector<std::string> cells);
  std::string text() const;

 private:
  std::vector<Column> columns_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;  // the headings first
};

}  // namespace tickcheck
