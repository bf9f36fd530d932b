#include <cmath>

#include "formats/finding_json.hpp"
#include "model/names.hpp"
#include "report/report.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {

static void write_json(JsonWriter& json, const PropertyReport& property) {
  const CheckResult& result = property.result;
  json.begin_object().member("name", result.property).member("verdict", result.verdict);
  json.member("cases", result.cases).member("exercised", result.exercised);
  json.member("seconds", std::round(result.seconds * 1e6) / 1e6).member("message", explain(property));
  if (!property.finding_path.empty()) json.member("finding", property.finding_path);
  if (!property.page_path.empty()) json.member("page", property.page_path);
  if (property.expected_to_fail) json.member("expected_to_fail", true);
  json.end();
}

std::string format_report_json(const Report& report) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("engine", report.engine);
  json.member("options", report.options).member("seed", report.seed);
  return json.list("properties", report.properties, JsonLayout::Lines).end().finish();
}

}  // namespace tickcheck
