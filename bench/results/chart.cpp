#include "results/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "results/ratios.hpp"
#include "support/escape.hpp"

namespace tickcheck::bench {
namespace {

// It brings its own background, since a page's theme need not be the one that the browser prefers.
constexpr std::string_view chart_style = R"(<style>
svg { font: 12px system-ui, -apple-system, 'Segoe UI', sans-serif; }
.page { fill: #fff; stroke: #d0d7de; } .band { fill: #f3f5f8; } .grid { stroke: #d0d7de; }
text { fill: #1f2328; } .quiet { fill: #59636e; } .wrong { fill: #b3261e; } .strong { font-weight: 600; }
.title { font-size: 16px; font-weight: 600; } .whisker { stroke: #1f2328; }
@media (prefers-color-scheme: dark) {
  .page { fill: #0d1117; stroke: #3d444d; } .band { fill: #171d26; } .grid { stroke: #3d444d; }
  text { fill: #f0f6fc; } .quiet { fill: #9ea7b3; } .wrong { fill: #ff8b82; } .whisker { stroke: #f0f6fc; }
}
</style>
)";

constexpr std::array<std::string_view, 8> engine_colours{"#009e73", "#3b8fd9", "#e69f00", "#cc79a7",
                                                         "#d55e00", "#56b4e9", "#8f7ee6", "#8b949e"};

// px
constexpr double chart_width = 860;
constexpr double chart_margin = 16;
constexpr double engine_column = 204;
constexpr double plot_left = 214;
constexpr double plot_right = 590;
constexpr double escaped_column = 760;
constexpr double overlap_column = chart_width - chart_margin;
constexpr double plot_top = 88;
constexpr double row_height = 16;
constexpr double band_padding = 5;

class Chart {
 public:
  explicit Chart(const Results& results) : results_(results) {
    for (const Measurement& measurement : results.measurements) {
      const std::optional<Ratio> ratio = ratio_to_baseline(results, measurement);
      if (measurement.family != "step" || !ratio) continue;
      least_ = std::min(least_, ratio->low);
      greatest_ = std::max(greatest_, ratio->high);
    }
  }

  std::string draw() && {
    draw_heading();
    bool shaded = true;
    for (const std::string& scene : results_.scenes_of("step")) draw_scene(scene, std::exchange(shaded, !shaded));
    draw_axis();
    draw_footing();
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img">
<title>The time of a step in each engine, against that of the reference</title>
{2}<rect class="page" x="0.5" y="0.5" width="{3}" height="{4}" rx="6"/>
{5}{6}</svg>
)",
        chart_width, y_, chart_style, chart_width - 1, y_ - 1, behind_, front_);
  }

 private:
  double x_of(double ratio) const {
    return plot_left + (plot_right - plot_left) * std::log(ratio / least_) / std::log(greatest_ / least_);
  }

  void write(double x, double y, std::string_view text, std::string_view classes = "",
             std::string_view anchor = "start") {
    front_ += fmt::format("<text x=\"{:.1f}\" y=\"{}\" class=\"{}\" text-anchor=\"{}\">{}</text>\n", x, y, classes,
                          anchor, escape_xml(text));
  }

  void draw_heading() {
    write(chart_margin, 28, "How many times as long a step takes as in the reference (less is faster)", "title");
    write(chart_margin, 48, "The reference solves a smaller problem than a rigid-body engine: its boxes never rotate.",
          "quiet");
    write(escaped_column, plot_top - 8, "escaped", "quiet", "end");
    write(overlap_column, plot_top - 8, "overlap, px", "quiet", "end");
  }

  void draw_scene(const std::string& scene, bool shaded) {
    std::vector<const Measurement*> rows = results_.select("step", scene);
    // One that was never asked to play has no row.
    std::erase_if(rows, [](const Measurement* row) { return row->plays == 0; });
    const double height = static_cast<double>(rows.size()) * row_height + 2 * band_padding;
    if (shaded) {
      behind_ += fmt::format("<rect class=\"band\" x=\"1\" y=\"{}\" width=\"{}\" height=\"{}\"/>\n", y_,
                             chart_width - 2, height);
    }
    y_ += band_padding;
    write(chart_margin, y_ + 12, scene, "strong");
    for (const Measurement* row : rows) draw_row(*row);
    y_ += band_padding;
  }

  void draw_row(const Measurement& row) {
    const double baseline = y_ + 12;
    write(engine_column, baseline, row.engine, row.engine == baseline_engine ? "strong" : "", "end");
    if (const std::optional<Ratio> ratio = ratio_to_baseline(results_, row)) {
      draw_bar(row, *ratio);
      write(x_of(ratio->high) + 6, baseline, label_of(row, *ratio));
    } else {
      write(x_of(1) + 6, baseline, row.tick_ns.empty() ? "finished no step" : "no reference to compare with", "quiet");
    }
    if (!row.tick_ns.empty()) {
      write(escaped_column, baseline, std::to_string(row.escaped), row.escaped > 0 ? "wrong" : "quiet", "end");
      write(overlap_column, baseline, short_number(row.worst_overlap_px), row.worst_overlap_px > 1 ? "wrong" : "quiet",
            "end");
    }
    y_ += row_height;
  }

  static std::string label_of(const Measurement& row, const Ratio& ratio) {
    const std::string label = row.engine == baseline_engine
                                  ? fmt::format("1× = {} ns a body", short_number(row.ns_per_body_step().value_or(0)))
                                  : short_number(ratio.value) + "×";
    return row.is_cut_short() ? label + ", cut short" : label;
  }

  // It starts at 1, where a logarithmic axis has its natural zero.
  void draw_bar(const Measurement& row, const Ratio& ratio) {
    const auto engine = std::ranges::find(results_.engines, row.engine, &EngineBuild::name) - results_.engines.begin();
    const double left = std::min(x_of(1), x_of(ratio.value));
    const double width = std::max(std::abs(x_of(ratio.value) - x_of(1)), 3.0);
    front_ += fmt::format("<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"11\" fill=\"{}\"/>\n", left, y_ + 2.5,
                          width, engine_colours[engine % engine_colours.size()]);
    if (ratio.low == ratio.high) return;
    front_ += fmt::format("<path class=\"whisker\" fill=\"none\" d=\"M{:.1f} {}v6m0-3H{:.1f}m0-3v6\"/>\n",
                          x_of(ratio.low), y_ + 5, x_of(ratio.high));
  }

  void draw_axis() {
    for (int power = static_cast<int>(std::floor(std::log10(least_))); power <= std::log10(greatest_); ++power) {
      for (const double mark : {std::pow(10, power), 3 * std::pow(10, power)}) {
        if (mark < least_ || mark > greatest_) continue;
        behind_ += fmt::format("<path class=\"grid\" d=\"M{:.1f} {}V{}\"/>\n", x_of(mark), plot_top, y_);
        write(x_of(mark), plot_top - 8, fmt::format("{:g}×", mark), "quiet", "middle");
      }
    }
  }

  void draw_footing() {
    const auto line = [&](std::string_view text) { write(chart_margin, y_ += 18, text, "quiet"); };
    y_ += 4;
    line("The scale is logarithmic. Whiskers span the ratios over each fifth of the ticks.");
    for (const auto& [name, version] : results_.engines) {
      const bool is_marked =
          version.find("debug") != std::string::npos || version.find("WebAssembly") != std::string::npos;
      if (is_marked) line(fmt::format("{}: {}", name, version));
    }
    const auto is_disturbed = [](const Measurement& row) { return row.family == "step" && row.disturbed; };
    if (std::ranges::any_of(results_.measurements, is_disturbed)) {
      line("The machine was busy, so some of the times are too long.");
    }
    line(results_.machine);
    y_ += 14;
  }

  const Results& results_;
  double least_ = 1;
  double greatest_ = 10;
  double y_ = plot_top;
  std::string behind_;
  std::string front_;
};

}  // namespace

std::string draw_chart(const Results& results) { return Chart(results).draw(); }

}  // namespace tickcheck::bench
