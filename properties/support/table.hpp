// A table of plain text, for a terminal or as Markdown.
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
  // In Markdown, a cell links to the path at its index in `links`, if there is one.
  void add_row(std::vector<std::string> cells, std::vector<std::string> links = {});
  std::string text() const;
  std::string markdown() const;

 private:
  std::vector<Column> columns_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;  // the headings first
  std::vector<std::vector<std::string>> links_;
};

}  // namespace tickcheck
