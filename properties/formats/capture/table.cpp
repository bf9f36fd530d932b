#include "formats/capture/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "formats/capture/rows.hpp"
#include "model/validate.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::capture {
namespace {

constexpr std::size_t max_streams = 10'000;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return same_but_for_case(text, word); });
}

bool is_generated(std::string_view frame_type) {
  return !is_one_of(frame_type, {"application", "notset", "unspecified", "unknown", "repeated"}) &&
         !is_missing_value(frame_type);
}

// A spreadsheet may have made "9,208" or "9208.0" of it.
std::string plain_process_id(std::string_view cell) {
  if (cell.ends_with(".0") || cell.ends_with(",0")) cell.remove_suffix(2);
  if (cell.ends_with(".00") || cell.ends_with(",00")) cell.remove_suffix(3);
  std::string id(cell);
  if (parse_number(cell)) std::erase_if(id, [](char letter) { return letter < '0' || letter > '9'; });
  return id;
}

class TableReader {
 public:
  TableReader(const Header& header, const std::string& source, Capture& capture)
      : header_(header), source_(source), capture_(capture), rows_(header.body, header.delimiter, header.body_line) {}

  Table read() && {
    while (rows_.next()) {
      if (!is_passed_over()) read_row();
    }
    return std::move(table_);
  }

 private:
  bool is_passed_over() {
    const std::string_view first = rows_.cells().front();
    const bool repeats_header = !header_.time_name.empty() && rows_.cell(header_.time) == header_.time_name;
    if (repeats_header || (first.starts_with('#') && !is_missing_value(first) && rows_.cells().size() == 1))
      return true;
    const bool ends_too_soon = rows_.cells().size() < std::min(narrowest_, header_.time + 2);
    const bool is_cut_off = rows_.is_unfinished() && ends_too_soon && frames_ > 0;
    const bool is_numbered = parse_number(first).has_value();
    const bool is_total =
        is_one_of(first, {"total", "sum", "average"}) ||
        (!is_numbered && has_number(rows_.cells()) && rows_are_numbered_ && frames_ > 0 && header_.time > 0);
    if (rows_read_++ == 0 && header_.columns > 1 && !has_number(rows_.cells())) {
      warn("left out a row with no number in it, below the header");
      return true;
    }
    if (is_cut_off || is_total) {
      warn(is_total ? "left out a row of totals" : "left out the last row, which is cut off");
      return true;
    }
    rows_are_numbered_ = rows_are_numbered_ && is_numbered;
    narrowest_ = std::min(narrowest_, rows_.cells().size());
    return false;
  }

  void read_row() {
    if (rows_.cells().size() > header_.columns) {
      fail(fmt::format("{}, where {} expected{}", counted(rows_.cells().size(), "cell"),
                       header_.columns == 1 ? "one is" : fmt::format("{} are", header_.columns),
                       header_.delimiter == ',' ? "; if the commas are decimal ones, save it with semicolons" : ""));
    }
    Stream& stream = stream_of_row();
    if (is_generated(rows_.cell(header_.frame_type))) {
      ++stream.generated;
    } else if (is_missing_value(rows_.cell(header_.time))) {
      ++stream.without_value;
    } else {
      add_frame(stream, time_in(rows_.cell(header_.time)));
    }
  }

  void add_frame(Stream& stream, double time) {
    if (++frames_ > valid::max_frames) fail(fmt::format("too many frames: the limit is {}", valid::max_frames));
    if (header_.tool == Tool::Fraps && !stream.times.empty() && time < stream.times.back()) {
      fail(
          fmt::format("the time falls from {} to {}, but under FRAPS's header it is a running total; if these are the "
                      "times of single frames, call the column frame_ms",
                      stream.times.back(), time));
    }
    stream.times.push_back(time);
    if (header_.frame_type && header_.app_time) {
      if (const auto app_time = parse_number(rows_.cell(header_.app_time))) stream.app_times.push_back(app_time->value);
    }
    if (!header_.frame_type) read_signs_of_generation(stream);
    if (header_.tool == Tool::MangoHud) read_mangohud_columns(time);
    if (header_.time_name.empty()) refuse_row_numbers(time);
  }

  void read_signs_of_generation(Stream& stream) const {
    const auto own_time =
        parse_number(rows_.cell(header_.simulation_time ? header_.simulation_time : header_.app_time));
    if (own_time && own_time->value > 0) stream.app_times.push_back(own_time->value);
    const auto factor = parse_number(rows_.cell(header_.generation_factor));
    stream.says_it_generates = stream.says_it_generates || (factor && factor->value > 1);
  }

  double time_in(std::string_view cell) {
    const bool says_ms = cell.ends_with("ms") && header_.unit_ms.value_or(1) == 1;
    const std::optional<Number> number = parse_number(says_ms ? trimmed(cell.substr(0, cell.size() - 2)) : cell);
    if (!number) fail(fmt::format("expected a frame time, but found {}", in_quotes(cell)));
    if (decimal_mark_ == 0) decimal_mark_ = number->decimal_mark;
    if (number->decimal_mark != 0 && number->decimal_mark != decimal_mark_) {
      fail(
          fmt::format("{} is ambiguous, since the rows above have '{}' as the decimal mark; use one mark throughout, "
                      "and none for thousands",
                      in_quotes(cell), decimal_mark_));
    }
    return number->value;
  }

  // "1,16", "2,17", "3,16" could be read as decimals, but are two columns.
  void refuse_row_numbers(double value) {
    constexpr std::size_t enough_rows = 4;
    if (frames_ == 1) first_value_ = value;
    const double row_number = std::floor(first_value_) + static_cast<double>(frames_ - 1);
    counts_rows_ = counts_rows_ && decimal_mark_ == ',' && first_value_ < 2 && std::floor(value) == row_number;
    if (counts_rows_ && frames_ == enough_rows) {
      fail("these look like row numbers and frame times, not decimal commas; put the header frame,frame_ms above them");
    }
  }

  void read_mangohud_columns(double time) {
    constexpr std::size_t enough_rows = 1001;
    if (table_.fps_times_time.size() < enough_rows) {
      const auto fps = parse_number(rows_.cell(header_.fps));
      if (fps && fps->value > 0 && time > 0) table_.fps_times_time.push_back(fps->value * time);
    }
    if (const auto elapsed = parse_number(rows_.cell(header_.elapsed))) {
      if (!first_elapsed_) first_elapsed_ = elapsed->value;
      table_.elapsed_span = elapsed->value - *first_elapsed_;
    }
  }

  Stream& stream_of_row() {
    const std::array cells = {rows_.cell(header_.application), rows_.cell(header_.process_id),
                              rows_.cell(header_.swap_chain)};
    if (table_.streams.empty() || cells != last_cells_) {
      last_cells_ = cells;
      const std::string id = plain_process_id(cells[1]);
      const auto [entry, is_new] =
          indices_.try_emplace({lower_case(cells[0]), id, lower_case(cells[2])}, indices_.size());
      if (indices_.size() > max_streams) fail(fmt::format("too many swap chains: the limit is {}", max_streams));
      if (is_new) table_.streams.push_back({std::string(cells[0]), id, std::string(cells[2])});
      last_index_ = entry->second;
    }
    return table_.streams[last_index_];
  }

  void warn(std::string_view what) {
    constexpr std::size_t most_warnings = 20;
    if (capture_.warnings.size() < most_warnings) capture_.warnings.push_back(at_line(what));
  }

  std::string at_line(std::string_view text) const { return fmt::format("{}:{}: {}", source_, rows_.line(), text); }
  [[noreturn]] void fail(std::string_view cause) const { throw InputError(at_line(cause)); }

  const Header& header_;
  const std::string& source_;
  Capture& capture_;
  RowReader rows_;
  Table table_;
  std::map<std::array<std::string, 3>, std::size_t> indices_;
  std::array<std::string_view, 3> last_cells_;
  std::size_t last_index_ = 0;
  std::size_t frames_ = 0;
  std::size_t rows_read_ = 0;
  bool rows_are_numbered_ = true;        // by their first cells, so a row that has no number there is no frame
  std::size_t narrowest_ = max_columns;  // of the rows so far, in cells
  char decimal_mark_ = 0;
  double first_value_ = 0;
  bool counts_rows_ = true;
  std::optional<double> first_elapsed_;
};

}  // namespace

Table read_table(const Header& header, const std::string& source, Capture& capture) {
  return TableReader(header, source, capture).read();
}

}  // namespace tickcheck::capture
