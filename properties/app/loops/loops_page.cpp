#include "app/loops/loops_page.hpp"

#include <fmt/core.h>

#include "app/loops/print.hpp"
#include "app/loops/verdict.hpp"
#include "report/pages/sheet.hpp"

namespace tickcheck {
namespace {

void frames_figure(Html& html, const std::string& caption, std::span<const double> frames_ms) {
  const ChartRange range = ChartRange{}.with(frames_ms);
  html.open("figure", {{"class", "panel"}}).element("figcaption", caption);
  html.element("span", fmt::format("{:.6g} ms", range.high), {{"class", "axis"}});
  area_chart(html, frames_ms, range, "The time of each frame");
  html.open("p", {{"class", "axis ends"}}).element("span", "frame 1");
  html.element("span", std::to_string(frames_ms.size())).close().close();
}

void policy_row(Html& html, const PolicyOutcome& outcome, ChartRange range) {
  html.open("tr").element("th", outcome.policy).open("td", {{"class", "spark"}});
  area_chart(html, outcome.drifts_ms, range, "Drift over the run");
  html.close();
  for (const std::string& number : policy_figures(outcome)) number_cell(html, number);
  html.close();
}

void policies_section(Html& html, const LoopComparison& comparison) {
  const double cost_ms = comparison.trial.step_cost_ms;
  html.open("section").element("h2", fmt::format("What each policy makes of them, when a step costs {}",
                                                 cost_ms > 0 ? fmt::format("{} ms", cost_ms) : "no time"));
  std::vector<Column> columns{{"policy"}, {"drift over the run, all to one scale"}};
  for (const std::string_view heading : policy_figure_headings) columns.push_back({std::string(heading), Align::Right});
  // At least a few ticks each way, so that the sawtooth of a sound loop looks as small as it is.
  ChartRange range{-4000 / comparison.trial.tick_hz, 4000 / comparison.trial.tick_hz};
  for (const PolicyOutcome& outcome : comparison.policies) range = range.with(outcome.drifts_ms);
  begin_table(html, columns);
  for (const PolicyOutcome& outcome : comparison.policies) policy_row(html, outcome, range);
  end_table(html);
  html.open("dl", {{"class", "faint"}});
  for (const auto& [term, meaning] : policy_terms()) html.element("dt", term).element("dd", meaning);
  html.close().close();
}

void spirals_section(Html& html, const LoopComparison& comparison) {
  html.open("section");
  html.element("h2", fmt::format("The accumulator, when a step costs {} ms", comparison.trial.step_cost_ms));
  html.open("div", {{"class", "row"}});
  const auto& [capped, uncapped] = *comparison.spirals;
  frames_figure(html, "With the cap, it " + describe_spiral(capped), capped.frames_ms);
  frames_figure(html, "Without it, it " + describe_spiral(uncapped), uncapped.frames_ms);
  html.close().close();
}

}  // namespace

std::string loops_page(const LoopComparison& comparison, const std::string& source) {
  Html html = begin_sheet("Loop policies on " + without_folders(source), describe_trial(comparison.trial));
  html.element("p", loop_verdict(comparison), {{"class", "panel notice"}, {"id", "verdict"}});
  frames_figure(html, "Frame times", comparison.trial.frames_ms);
  policies_section(html, comparison);
  if (comparison.spirals) spirals_section(html, comparison);
  return html.finish();
}

}  // namespace tickcheck
