// Frame times from the tools that record them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tickcheck {

// The size limit for a table with a header. A PresentMon row takes up to 300 bytes, so the usual limit for files would
// end at a million frames.
inline constexpr std::size_t max_capture_bytes = std::size_t{4} << 30;

struct Capture {
  std::vector<double> frames_ms;   // of one swap chain of one process; finite, and at least one
  std::vector<std::string> notes;  // for the user
  std::vector<std::string> warnings;
};

// Whether one of the first lines names a column of frame times.
bool has_capture_header(std::string_view text);

// `process` is a name or an id, or empty if the user gave none. Both throw InputError.
Capture read_capture_table(std::string_view text, const std::string& path, std::string_view process);
Capture read_capframex_json(std::string_view text, const std::string& path, std::string_view process);

}  // namespace tickcheck
