#include "app/compare/survey.hpp"

#include <fmt/ranges.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/compare/families.hpp"
#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

double failing_share(const CheckResult& result) {
  return result.cases > 0 ? static_cast<double>(result.failed) / static_cast<double>(result.cases) : 0;
}

// Shrinking can make a fault larger, so the finding counts too. Sizes in px outrank any others.
std::pair<double, std::string> worst_size_of(const CheckResult& result) {
  std::pair<double, std::string> worst;
  const auto consider = [&](double size, const std::string& unit) {
    if (!unit.empty() && std::pair(unit == "px", size) >= std::pair(worst.second == "px", worst.first))
      worst = {size, unit};
  };
  for (const KindCount& count : result.counts) consider(count.worst_size, count.unit);
  if (result.finding)
    consider(std::max(result.worst_size, result.finding->violation.size), result.finding->violation.unit);
  return worst;
}

void write_counts(JsonWriter& json, const CheckResult& result) {
  json.key("kinds").begin_array();
  for (const KindCount& count : result.counts) {
    json.begin_object().member("kind", count.kind).member("failed", count.failed);
    if (!count.unit.empty()) json.member("worst_size", count.worst_size).member("unit", count.unit);
    json.end();
  }
  json.end();
}

void write_cell(JsonWriter& json, const PropertyReport& property) {
  const CheckResult& result = property.result;
  json.begin_object().member("name", result.property).member("verdict", result.verdict);
  json.member("cases", result.cases).member("exercised", result.exercised).member("failed", result.failed);
  json.member("share", failing_share(result));
  if (const auto [size, unit] = worst_size_of(result); !unit.empty())
    json.member("worst_size", size).member("unit", unit);
  if (!result.counts.empty()) write_counts(json, result);
  if (result.stopped_early) json.member("stopped_early", true);
  json.member("seconds", std::round(result.seconds * 1e6) / 1e6).member("message", result.message);
  if (!property.saved_at(0).path.empty()) json.member("finding", property.saved_at(0).path);
  json.end();
}

void write_column(JsonWriter& json, const SurveyedEngine& engine) {
  json.begin_object(JsonLayout::Lines).member("name", engine.label).member("options", engine.options);
  if (!engine.greeting.name.empty()) json.member("greeting", engine.greeting);
  if (!engine.problem.empty()) json.member("problem", engine.problem);
  json.key("properties").begin_array(JsonLayout::Lines);
  for (const PropertyReport& property : engine.properties) write_cell(json, property);
  json.end().end();
}

}  // namespace

ExitStatus exit_status(const Survey& survey) {
  Report all;
  for (const SurveyedEngine& engine : survey.engines) {
    for (const PropertyReport& property : engine.properties) {
      all.properties.push_back({.result = {.verdict = property.result.verdict}});
    }
  }
  return exit_status(all);
}

std::string describe_share(const CheckResult& result) {
  if (result.verdict != Verdict::Fail) return std::string(name_of(result.verdict));
  if (result.stopped_early) return fmt::format("fail {} of {}, stopped", result.failed, result.cases);
  // Rounding must not turn some into none, or into all.
  const double percent = 100 * failing_share(result);
  if (percent < 0.1) return "fail <0.1%";
  if (percent < 0.95) return fmt::format("fail {:.1f}%", percent);
  return fmt::format("fail {:.0f}%", result.failed < result.cases ? std::min(percent, 99.0) : 100);
}

std::string describe_worst_size(const CheckResult& result) {
  const auto [size, unit] = worst_size_of(result);
  if (unit.empty()) return "";
  return size >= 10 && size < 1e7 ? fmt::format("{:.0f} {}", size, unit) : fmt::format("{:.2g} {}", size, unit);
}

std::string describe_counts(const CheckResult& result) {
  std::vector<KindCount> counts = result.counts;
  std::ranges::stable_sort(counts, std::greater{}, &KindCount::failed);
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const KindCount& count : counts) parts.push_back(fmt::format("{} {}", count.failed, count.kind));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<FamilyRow> family_rows(const Survey& survey, std::size_t property) {
  const auto fails = [&](const SurveyedEngine& engine) { return !engine.properties[property].result.counts.empty(); };
  std::vector<FamilyRow> rows;
  if (std::ranges::none_of(survey.engines, fails)) return rows;
  for (const std::string_view family : families_of(survey.properties[property])) {
    FamilyRow& row = rows.emplace_back(FamilyRow{std::string(family)});
    for (const SurveyedEngine& engine : survey.engines) {
      const CheckResult part = only_family(engine.properties[property].result, family);
      const std::string size = describe_worst_size(part);
      const bool was_judged = part.verdict == Verdict::Fail || part.verdict == Verdict::Pass;
      const std::string share =
          part.failed > 0 ? describe_share(part).substr(std::string_view("fail ").size()) : "none";
      row.cells.push_back(was_judged ? fmt::format("{}{}{}", share, size.empty() ? "" : ", ", size) : "");
    }
  }
  return rows;
}

std::string format_survey_json(const Survey& survey) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("seed", survey.seed);
  json.member("cases", survey.cases).list("properties", survey.properties);
  json.key("engines").begin_array(JsonLayout::Lines);
  for (const SurveyedEngine& engine : survey.engines) write_column(json, engine);
  return json.end().list("not_set_up", survey.not_set_up).end().finish();
}

}  // namespace tickcheck
