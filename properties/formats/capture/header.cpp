#include "formats/capture/header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "formats/capture/rows.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::capture {
namespace {

constexpr std::size_t most_preamble_lines = 200;
constexpr std::size_t longest_header_bytes = 1 << 16;
constexpr char delimiters[] = {',', ';', '\t', '|', ' '};

// "Frame Time (µs)" gives "frametimeus". The last spelling of µ is that of Windows-1252.
std::string column_key(std::string_view name) {
  std::string key = lower_case(name);
  for (const std::string_view micro : {"\u00B5", "\u03BC", "\xB5"}) {
    if (const std::size_t at = key.find(micro); at != std::string::npos) key.replace(at, micro.size(), "u");
  }
  std::erase_if(key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
  return key;
}

std::optional<double> unit_called(std::string_view key) {
  constexpr std::pair<std::string_view, double> units[] = {
      {"ms", 1},    {"milliseconds", 1},    {"s", 1000},  {"sec", 1000},        {"seconds", 1000},
      {"us", 1e-3}, {"microseconds", 1e-3}, {"ns", 1e-6}, {"nanoseconds", 1e-6}};
  for (const auto& [name, unit_ms] : units) {
    if (key == name) return unit_ms;
  }
  return std::nullopt;
}

class HeaderRow {
 public:
  explicit HeaderRow(const std::vector<std::string_view>& cells) : cells_(cells) {
    for (const std::string_view cell : cells) keys_.push_back(column_key(cell));
  }

  std::optional<Header> header() const {
    Header header{.columns = cells_.size(),
                  .application = find("application"),
                  .process_id = find("processid"),
                  .swap_chain = find("swapchainaddress"),
                  .frame_type = find("frametype"),
                  .app_time = find("msbetweenappstart"),
                  .fps = find("fps"),
                  .elapsed = find("elapsed"),
                  .simulation_time = find("msbetweensimulationstart"),
                  .generation_factor = find("framegenmultiplier")};
    const Column time = find_time(header);
    if (!time) return std::nullopt;
    header.time = *time;
    header.time_name = cells_[*time];
    return header;
  }

 private:
  Column find(std::string_view key) const {
    const auto found = std::ranges::find(keys_, key);
    return found == keys_.end() ? Column() : Column(found - keys_.begin());
  }

  // Finds the column of frame times, and sets the tool and the unit that its name implies.
  Column find_time(Header& header) const {
    const auto take = [&](Tool tool, std::optional<double> unit_ms, Column column) {
      header.tool = tool;
      header.unit_ms = unit_ms;
      return column;
    };
    if (const Column column = find("msbetweenpresents")) return take(Tool::PresentMon, 1, column);
    if (const Column column = find("frametime")) {
      if (header.application || header.process_id) return take(Tool::PresentMon, 1, column);
      return take(header.fps ? Tool::MangoHud : Tool::Other, std::nullopt, column);
    }
    if (header.app_time) return take(Tool::PresentMon, 1, header.app_time);
    // A column that is named for the time of one frame outranks one that may be a running total.
    if (const Column column = find_own_time(header)) return column;
    return find("frame") && find("timems") ? take(Tool::Fraps, 1, find("timems")) : std::nullopt;
  }

  // No known tool wrote it, so try the names that a game's own log or a person would use.
  Column find_own_time(Header& header) const {
    // One that names its unit is the surer: PixiJS's deltaTime counts frames, beside its deltaMS.
    const Column with_unit = find_own_time(header, true);
    return with_unit ? with_unit : find_own_time(header, false);
  }

  Column find_own_time(Header& header, bool must_name_unit) const {
    for (const std::string_view stem : {"frametimes", "frametime", "frames", "frame", "deltatime", "delta", "dt", ""}) {
      for (std::size_t column = 0; column < keys_.size(); ++column) {
        const std::string_view key = keys_[column];
        if (!key.starts_with(stem) || key == "frames") continue;
        if (must_name_unit && stem.empty()) continue;
        const bool needs_unit = must_name_unit || stem.empty() || stem == "frame" || stem == "frames";
        header.unit_ms = unit_called(key.substr(stem.size()));
        if (stem.empty() ? key == "ms" : header.unit_ms || (!needs_unit && key == stem)) return column;
      }
    }
    return std::nullopt;
  }

  const std::vector<std::string_view>& cells_;
  std::vector<std::string> keys_;
};

// Tells a title such as "Frame time, ms" from a header of two columns: below a title there are no numbers, or there is
// one number whose comma is a decimal one.
bool is_mere_title(std::string_view line, const Header& header) {
  if (header.delimiter == ' ') return true;
  RowReader rows(header.body.substr(0, longest_header_bytes), header.delimiter);
  if (!rows.next()) return false;
  const bool is_prose = header.delimiter == ',' && line.find(", ") != std::string_view::npos;
  RowReader whole_rows(header.body.substr(0, longest_header_bytes), '\n');
  if (is_prose && header.time == 0 && whole_rows.next() && parse_number(whole_rows.cell(0))) return true;
  if (has_number(rows.cells())) return false;
  // That row may be the true header, or a row of units above the numbers.
  return HeaderRow(rows.cells()).header() || !rows.next() || rows.cells().size() == 1 || !has_number(rows.cells());
}

// A header of one name is a title above a bare column, whose commas are decimal ones.
std::optional<Header> header_in(std::string_view line, std::string_view body, std::size_t body_line) {
  for (const char delimiter : delimiters) {
    RowReader row(line, delimiter);
    if (!row.next() || row.cells().size() < 2) continue;
    std::optional<Header> header = HeaderRow(row.cells()).header();
    if (!header) continue;
    header->delimiter = delimiter;
    header->body = body;
    header->body_line = body_line;
    if (header->tool != Tool::Other || !is_mere_title(line, *header)) return header;
  }
  return std::nullopt;
}

// Calls visit(line, the text after it, its number) until that gives a header.
template <typename Visit>
std::optional<Header> search_first_lines(std::string_view text, Visit visit) {
  for (std::size_t number = 1; number <= most_preamble_lines && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.size() > longest_header_bytes) continue;
    if (std::optional<Header> header = visit(line, text, number)) return header;
  }
  return std::nullopt;
}

// The unit that the last word of a title names, as in "Frame time (ms)".
std::optional<double> unit_in_title(std::string_view title) {
  title = title.substr(0, title.find_last_not_of(")]\",;\t ") + 1);
  if (const auto unit = unit_called(column_key(title.substr(title.find_last_of(" _([") + 1)))) return unit;
  return column_key(title) == "msbetweenpresents" ? std::optional(1.0) : std::nullopt;
}

void refuse_misleading_title(std::string_view title, std::string_view first_row, const std::string& place) {
  const auto refuse = [&](std::string_view cause) { throw InputError(fmt::format("{}: {}", place, cause)); };
  if (column_key(title) == "fps") refuse("a column of frames per second, where frame times are needed");
  if (column_key(title) == "frame") refuse("a column of frame numbers, where frame times are needed");
  const std::size_t comma = title.find(',');
  const bool has_two_names = comma != std::string_view::npos && comma + 1 < title.size() && title[comma + 1] != ' ';
  if (has_two_names && first_row.find(',') != std::string_view::npos) {
    refuse(
        fmt::format("none of the columns {} is known to hold frame times; call that one frame_ms", in_quotes(title)));
  }
}

// The layout of a row that holds one number, and otherwise empty cells at most.
std::optional<Header> lone_number_in(std::string_view line) {
  for (const char delimiter : {';', '\t', ','}) {
    RowReader row(line, delimiter);
    if (!row.next() || std::ranges::count(row.cells(), "") + 1 != std::ssize(row.cells())) continue;
    const bool has_empty_cells = line.starts_with(',') || line.ends_with(',');
    if (delimiter != ',' && has_empty_cells) continue;
    const std::size_t columns = row.cells().size();
    if (parse_number(row.cells().back()))
      return Header{.delimiter = delimiter, .columns = columns, .time = columns - 1};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Header> find_header(std::string_view text) {
  return search_first_lines(text, [](std::string_view line, std::string_view body, std::size_t number) {
    return header_in(line, body, number + 1);
  });
}

Header find_bare_column(std::string_view text, const std::string& source) {
  std::string_view title;
  const auto found = search_first_lines(text, [&](std::string_view line, std::string_view, std::size_t number) {
    std::optional<Header> header = lone_number_in(trimmed(line).empty() ? "" : line);
    if (!header) {
      if (line.find_first_not_of(" \t,;\"") != std::string_view::npos) title = trimmed(line);
      return header;
    }
    refuse_misleading_title(title, line, fmt::format("{}:{}", source, number));
    header->body = text.substr(line.data() - text.data());
    header->body_line = number;
    header->unit_ms = unit_in_title(title);
    header->title = title;
    return header;
  });
  if (found) return *found;
  throw InputError(fmt::format(
      "{}: not a scenario, a level or a frame-time capture: it begins with {}, and has neither a column such as "
      "MsBetweenPresents, FrameTime or frame_ms, nor one number a line. A summary has no single frames: give the full "
      "log",
      source, in_quotes(trimmed(text).substr(0, trimmed(text).find('\n')))));
}

}  // namespace tickcheck::capture
