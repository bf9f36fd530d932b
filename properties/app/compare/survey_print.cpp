// A survey for people: as text for a terminal, and as Markdown.
#include <fmt/format.h>

#include "app/compare/survey.hpp"
#include "model/names.hpp"
#include "report/terminal.hpp"
#include "support/escape.hpp"
#include "support/table.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

std::string survey_legend(const Survey& survey) {
  return fmt::format("A failure shows the share of {} cases that fail, and the worst size of the fault. Seed {}.\n",
                     survey.cases, survey.seed);
}

std::string missing_engines_note(const Survey& survey) {
  if (survey.not_set_up.empty()) return "";
  return fmt::format("\nNot set up: {}. `./run engines` sets them up.\n", fmt::join(survey.not_set_up, ", "));
}

// The label, the version, and the options that it ran with.
std::string engine_line(const SurveyedEngine& engine) {
  const std::string& version = engine.greeting.version;
  const std::string line = describe_engine(engine.label + (version.empty() ? "" : " " + version), engine.options);
  return engine.problem.empty() ? line : fmt::format("{} is unusable: {}", line, engine.problem);
}

// A pass and a skip need no more words, and an engine's problem is given once.
bool needs_remark(const SurveyedEngine& engine, const CheckResult& result) {
  return result.verdict == Verdict::Fail || (result.verdict == Verdict::Inconclusive && engine.problem.empty());
}

Table empty_table(const Survey& survey) {
  std::vector<Column> columns{{"property"}};
  for (const SurveyedEngine& engine : survey.engines) columns.push_back({engine.label});
  return Table(std::move(columns));
}

void add_family_rows(Table& table, const Survey& survey, std::size_t property) {
  for (FamilyRow& row : family_rows(survey, property)) {
    row.cells.insert(row.cells.begin(), "- " + row.name);
    table.add_row(std::move(row.cells));
  }
}

std::string text_table(const Survey& survey) {
  Table table = empty_table(survey);
  for (std::size_t row = 0; row < survey.properties.size(); ++row) {
    std::vector<std::string> verdicts{survey.properties[row]};
    std::vector<std::string> sizes{""};
    for (const SurveyedEngine& engine : survey.engines) {
      verdicts.push_back(describe_share(engine.properties[row].result));
      sizes.push_back(describe_worst_size(engine.properties[row].result));
    }
    table.add_row(std::move(verdicts));
    if (sizes != std::vector<std::string>(sizes.size())) table.add_row(std::move(sizes));
    add_family_rows(table, survey, row);
  }
  return table.text();
}

std::string text_remarks(const SurveyedEngine& engine) {
  std::string text = printable(engine_line(engine)) + '\n';
  for (const PropertyReport& property : engine.properties) {
    if (!needs_remark(engine, property.result)) continue;
    text += fmt::format("  {}: {}\n", printable(property.result.property), printable(property.result.message));
    if (!property.result.counts.empty())
      text += fmt::format("    cases: {}\n", printable(describe_counts(property.result)));
    if (!property.saved_at(0).replay_command.empty())
      text += fmt::format("    {}\n", property.saved_at(0).replay_command);
  }
  return text;
}

std::string markdown_table(const Survey& survey) {
  Table table = empty_table(survey);
  for (std::size_t row = 0; row < survey.properties.size(); ++row) {
    std::vector<std::string> cells{survey.properties[row]};
    std::vector<std::string> links{""};
    for (const SurveyedEngine& engine : survey.engines) {
      const PropertyReport& property = engine.properties[row];
      const std::string size = describe_worst_size(property.result);
      cells.push_back(describe_share(property.result) + (size.empty() ? "" : ", " + size));
      links.push_back(property.saved_at(0).path);
    }
    table.add_row(std::move(cells), std::move(links));
    add_family_rows(table, survey, row);
  }
  return table.markdown();
}

}  // namespace

// The table comes last, where a terminal shows it.
std::string format_survey_text(const Survey& survey) {
  std::string text;
  for (const SurveyedEngine& engine : survey.engines) text += text_remarks(engine);
  return fmt::format("{}\n{}\n{}{}", text, text_table(survey), survey_legend(survey), missing_engines_note(survey));
}

std::string format_survey_markdown(const Survey& survey) {
  std::string text = fmt::format("{}\n{}\n", markdown_table(survey), survey_legend(survey));
  for (const SurveyedEngine& engine : survey.engines)
    text += fmt::format("- {}\n", escape_markdown(engine_line(engine)));
  return text + missing_engines_note(survey);
}

}  // namespace tickcheck
