#include "app/compare/survey_page.hpp"

#include <fmt/format.h>

#include "model/names.hpp"
#include "report/pages/sheet.hpp"
#include "report/terminal.hpp"

namespace tickcheck {
namespace {

void verdict_cell(Html& html, const PropertyReport& property, const std::string& page_path) {
  const CheckResult& result = property.result;
  const std::string style = fmt::format("badge {}", name_of(result.verdict));
  html.open("td", {{"title", result.message}});
  if (property.saved_at(0).page_path.empty()) {
    html.element("span", describe_share(result), {{"class", style}});
  } else {
    html.element("a", describe_share(result),
                 {{"class", style}, {"href", link_between(page_path, property.saved_at(0).page_path)}});
  }
  html.element("small", describe_worst_size(result)).close();
}

void verdict_table(Html& html, const Survey& survey, const std::string& page_path) {
  std::vector<Column> columns{{"property"}};
  for (const SurveyedEngine& engine : survey.engines) columns.push_back({engine.label});
  begin_table(html, columns);
  for (std::size_t row = 0; row < survey.properties.size(); ++row) {
    html.open("tr").element("th", survey.properties[row]);
    for (const SurveyedEngine& engine : survey.engines) verdict_cell(html, engine.properties[row], page_path);
    html.close();
    for (const FamilyRow& family : family_rows(survey, row)) {
      html.open("tr", {{"class", "faint"}}).element("th", "- " + family.name);
      for (const std::string& cell : family.cells) html.element("td", cell);
      html.close();
    }
  }
  end_table(html);
}

void remark_item(Html& html, const PropertyReport& property, const std::string& page_path) {
  html.open("dt");
  link_or_text(html, property.result.property, page_path, property.saved_at(0).page_path);
  html.close().open("dd").prose(property.result.message).close();
  if (!property.result.counts.empty()) html.element("dd", "Cases: " + describe_counts(property.result));
}

void engine_section(Html& html, const SurveyedEngine& engine, const std::string& page_path) {
  const std::string& version = engine.greeting.version;
  html.open("section", {{"class", "panel remarks"}});
  html.element("h3", describe_engine(engine.label + (version.empty() ? "" : " " + version), engine.options));
  if (!engine.problem.empty()) html.element("p", "Unusable: " + engine.problem, {{"class", "message"}});
  html.open("dl");
  for (const PropertyReport& property : engine.properties) {
    const Verdict verdict = property.result.verdict;
    const bool explained = verdict == Verdict::Inconclusive && !engine.problem.empty();
    if (verdict != Verdict::Pass && !explained) remark_item(html, property, page_path);
  }
  html.close().close();
}

}  // namespace

std::string survey_page(const Survey& survey, const std::string& page_path) {
  Html html = begin_sheet("Properties by engines",
                          fmt::format("A failure shows the share of {} cases that fail, and the worst size of the "
                                      "fault. Click it to watch the smallest world that shows it. Seed {}.",
                                      survey.cases, survey.seed));
  verdict_table(html, survey, page_path);
  for (const SurveyedEngine& engine : survey.engines) engine_section(html, engine, page_path);
  if (!survey.not_set_up.empty()) {
    html.element("p", fmt::format("Not set up: {}.", fmt::join(survey.not_set_up, ", ")), {{"class", "faint"}});
  }
  return html.finish();
}

}  // namespace tickcheck
