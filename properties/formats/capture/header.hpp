// Finds out which tool wrote a table, and where its columns are.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tickcheck::capture {

// PresentMon's columns are also those of OCAT, CapFrameX and FrameView.
enum class Tool { PresentMon, MangoHud, Fraps, Other };

using Column = std::optional<std::size_t>;

struct Header {
  Tool tool = Tool::Other;
  char delimiter = ',';
  std::size_t columns = 1;
  std::string_view body;  // the text from the first row on
  std::size_t body_line = 1;

  std::size_t time = 0;
  std::string_view time_name;     // empty for a bare column of numbers
  std::string_view title;         // the line above a bare column
  std::optional<double> unit_ms;  // where the header tells
  Column application, process_id, swap_chain, frame_type, app_time, fps, elapsed;
  Column simulation_time, generation_factor;  // these can show generated frames where there is no frame_type
};

// A row among the first that names a column of frame times.
std::optional<Header> find_header(std::string_view text);

// A column of numbers, which may have titles above it. Throws an InputError that names `source`.
Header find_bare_column(std::string_view text, const std::string& source);

}  // namespace tickcheck::capture
