#include "app/compare/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

double failing_share(const CheckResult& result) {
  return result.cases > 0 ? static_cast<double>(result.failed) / static_cast<double>(result.cases) : 0;
}

bool has_size(const CheckResult& result) { return result.finding && !result.finding->violation.unit.empty(); }

void write_cell(JsonWriter& json, const PropertyReport& property) {
  const CheckResult& result = property.result;
  json.begin_object().member("name", result.property).member("verdict", result.verdict);
  json.member("cases", result.cases).member("exercised", result.exercised).member("failed", result.failed);
  json.member("share", failing_share(result));
  if (has_size(result)) json.member("worst_size", result.worst_size).member("unit", result.finding->violation.unit);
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
  // Rounding must not turn some into none, or into all.
  const double percent = 100 * failing_share(result);
  if (percent < 0.1) return "fail <0.1%";
  if (percent < 0.95) return fmt::format("fail {:.1f}%", percent);
  return fmt::format("fail {:.0f}%", result.failed < result.cases ? std::min(percent, 99.0) : 100);
}

std::string describe_worst_size(const CheckResult& result) {
  if (!has_size(result)) return "";
  const std::string& unit = result.finding->violation.unit;
  const bool is_whole = result.worst_size >= 10 && result.worst_size < 1e7;
  return is_whole ? fmt::format("{:.0f} {}", result.worst_size, unit)
                  : fmt::format("{:.2g} {}", result.worst_size, unit);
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
