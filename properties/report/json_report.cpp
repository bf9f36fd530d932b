#include "report/json_report.hpp"

#include <cmath>

#include "formats/coverage_json.hpp"
#include "formats/finding_json.hpp"
#include "model/names.hpp"
#include "runner/advice/advice.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {

namespace {

void write_saved_paths(JsonWriter& json, const SavedFinding& saved) {
  if (!saved.path.empty()) json.member("finding", saved.path);
  if (!saved.page_path.empty()) json.member("page", saved.page_path);
}

void write_failed_kinds(JsonWriter& json, const PropertyReport& property) {
  const std::vector<FailedKind>& kinds = property.result.kinds;
  json.key("findings").begin_array();
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Violation& violation = kinds[i].finding.violation;
    json.begin_object().member("kind", violation.kind).member("message", violation.message);
    json.member("failed", kinds[i].failed).member("size", violation.size).member("unit", violation.unit);
    if (const std::string advice = advice_in(kinds[i].finding); !advice.empty()) json.member("advice", advice);
    write_saved_paths(json, property.saved_at(i));
    if (property.known.accepts(violation.kind)) json.member("expected_to_fail", true);
    json.end();
  }
  json.end();
}

}  // namespace

static void write_json(JsonWriter& json, const SavedFinding& saved) { json.value(saved.path); }

void write_row_members(JsonWriter& json, const PropertyReport& property) {
  const CheckResult& result = property.result;
  json.member("name", result.property).member("verdict", result.verdict);
  json.member("cases", result.cases).member("exercised", result.exercised);
  json.member("seconds", std::round(result.seconds * 1e6) / 1e6);
  json.member("message", result.verdict == Verdict::Fail ? result.message : explain(property));
  if (result.verdict == Verdict::Fail) write_saved_paths(json, property.saved_at(0));
  if (result.verdict == Verdict::Pass && !property.saved.empty()) json.list("plays", property.saved);  // to a goal
  if (!property.known.empty()) json.member("expected_to_fail", true);
  write_failed_kinds(json, property);
  if (result.coverage.most_bodies > 0 || !result.coverage.unreached.empty()) json.member("coverage", result.coverage);
  if (!result.doubts.empty()) {
    json.key("doubts").begin_array();
    for (const Doubt& doubt : result.doubts) json.value(doubt.message);
    json.end();
  }
  if (result.standing > 0) json.member("standing", result.standing);
  if (result.stopped_early) json.member("stopped_early", true);
}

static void write_json(JsonWriter& json, const PropertyReport& property) {
  write_row_members(json.begin_object(), property);
  json.end();
}

std::string format_report_json(const Report& report) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("engine", report.engine);
  json.member("options", report.options).member("seed", report.seed);
  return json.list("properties", report.properties, JsonLayout::Lines).end().finish();
}

}  // namespace tickcheck
