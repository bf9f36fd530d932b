// Rows and cells of a table that is saved as text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace tickcheck::capture {

inline constexpr std::size_t max_columns = 10'000;  // further cells are not split off

class RowReader {
 public:
  // A space as the delimiter stands for any run of them.
  RowReader(std::string_view text, char delimiter, std::size_t first_line = 1)
      : rest_(text), delimiter_(delimiter), next_line_(first_line) {}

  // Passes over comments and empty rows. False at the end of the text.
  bool next();

  // Without spaces and quotes round them, and without the empty ones at the end of the row.
  const std::vector<std::string_view>& cells() const { return cells_; }
  std::string_view cell(std::optional<std::size_t> column) const {
    return column && *column < cells_.size() ? cells_[*column] : std::string_view();
  }
  std::size_t line() const { return line_; }
  // Whether the text ends in this row, with no line break.
  bool is_unfinished() const { return unfinished_; }
  std::string_view rest() const { return rest_; }

 private:
  void read_row();
  std::optional<std::string_view> take_quoted();
  std::string_view take_plain();

  std::string_view rest_;
  char delimiter_;
  std::size_t next_line_;
  std::size_t line_ = 0;
  bool unfinished_ = false;
  std::vector<std::string_view> cells_;
};

struct Number {
  double value = 0;
  char decimal_mark = 0;  // 0 if it has none
};

// Reads a finite number with a decimal point or comma, and any marks between thousands. A lone mark is a decimal one.
std::optional<Number> parse_number(std::string_view text);

bool has_number(const std::vector<std::string_view>& cells);

// Empty, or NA and the like.
bool is_missing_value(std::string_view text);

}  // namespace tickcheck::capture
