// The parts of a page that is read from top to bottom, and has no script.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/pages/html.hpp"
#include "support/table.hpp"

namespace tickcheck {

Html begin_sheet(std::string_view title, std::string_view subtitle);

// Leaves the body of the table open, for rows; end_table closes it.
void begin_table(Html& html, const std::vector<Column>& columns);
void end_table(Html& html);
void number_cell(Html& html, std::string_view number);

// Plain text if there is no file to link to.
void link_or_text(Html& html, std::string_view text, const std::string& page_path, const std::string& file_path);

struct ChartRange {
  double low = 0;
  double high = 0;

  // Grown to hold the values.
  ChartRange with(std::span<const double> values) const;
};

// The values from left to right, as an area over zero. However many there are, no peak is lost.
void area_chart(Html& html, std::span<const double> values, ChartRange range, std::string_view label);

}  // namespace tickcheck
