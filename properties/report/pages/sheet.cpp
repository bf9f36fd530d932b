#include "report/pages/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickcheck {
namespace {

constexpr std::size_t most_chart_columns = 600;

}  // namespace

Html begin_sheet(std::string_view title, std::string_view subtitle) {
  Html html(title, "sheet.css");
  html.open("header").element("h1", title).element("p", subtitle, {{"class", "faint"}}).close();
  return html;
}

void begin_table(Html& html, const std::vector<Column>& columns) {
  html.open("div", {{"class", "panel scrolls"}}).open("table").open("thead").open("tr");
  for (const Column& column : columns) {
    html.element("th", column.heading, {{"class", column.align == Align::Right ? "number" : "words"}});
  }
  html.close().close().open("tbody");
}

void end_table(Html& html) { html.close().close().close(); }

void number_cell(Html& html, std::string_view number) { html.element("td", number, {{"class", "number"}}); }

void link_or_text(Html& html, std::string_view text, const std::string& page_path, const std::string& file_path) {
  file_path.empty() ? html.text(text) : html.element("a", text, {{"href", link_between(page_path, file_path)}});
}

ChartRange ChartRange::with(std::span<const double> values) const {
  ChartRange grown = *this;
  for (const double value : values) grown = {std::min(grown.low, value), std::max(grown.high, value)};
  return grown;
}

void area_chart(Html& html, std::span<const double> values, ChartRange range, std::string_view label) {
  const double span = range.high > range.low ? range.high - range.low : 1;
  const auto y = [&](double value) { return 99 - 98 * ((value - range.low) / span); };
  const std::size_t columns = std::min(values.size(), most_chart_columns);
  std::string outline = fmt::format("M0 {:.1f}", y(0));
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t first = column * values.size() / columns;
    const ChartRange part = ChartRange{}.with(values.subspan(first, (column + 1) * values.size() / columns - first));
    outline += fmt::format("V{:.1f}h1", y(part.high >= -part.low ? part.high : part.low));
  }
  outline += fmt::format("V{:.1f}z", y(0));
  const std::string box = fmt::format("0 0 {} 100", columns);
  html.open("svg", {{"viewBox", box}, {"preserveAspectRatio", "none"}, {"role", "img"}, {"aria-label", label}});
  html.element("path", "", {{"d", outline}}).close();
}

}  // namespace tickcheck
