// Reads the rows below a header.
#pragma once

#include <string>
#include <vector>

#include "formats/capture/header.hpp"
#include "formats/capture/streams.hpp"

namespace tickcheck::capture {

struct Table {
  std::vector<Stream> streams;  // their times are as written, in whatever unit
  // For MangoHud: fps times frame time in the first rows, which tells the unit, and the range of its `elapsed` column.
  std::vector<double> fps_times_time;
  double elapsed_span = 0;
};

// Adds warnings to `capture`. Throws an InputError that names `source` and the line.
Table read_table(const Header& header, const std::string& source, Capture& capture);

}  // namespace tickcheck::capture
