#include <cmath>

#include "campaign/result.hpp"
#include "formats/finding_json.hpp"
#include "model/names.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_efforts = 1000;

double to_the_millisecond(double seconds) { return std::round(seconds * 1e3) / 1e3; }

void write_counts(JsonWriter& json, const FuzzCounts& counts) {
  json.member("cases", counts.cases).member("exercised", counts.exercised).member("failed", counts.failed);
  json.member("seconds", to_the_millisecond(counts.seconds));
}

void write_campaign_row(JsonWriter& json, const PropertyReport& row) {
  const CheckResult& result = row.result;
  json.begin_object().member("name", result.property).member("verdict", result.verdict);
  write_counts(json, {"", result.cases, result.exercised, result.failed, result.seconds});
  json.member("message", result.message);
  if (!row.saved_at(0).path.empty()) json.member("finding", row.saved_at(0).path);
  json.end();
}

}  // namespace

static void write_json(JsonWriter& json, const FuzzCounts& target) {
  write_counts(json.begin_object().member("name", target.name), target);
  json.member("edges", target.edges).member("corpus", target.corpus).end();
}

static void write_json(JsonWriter& json, const CampaignFinding& each) {
  const Finding& finding = each.found.finding;
  json.begin_object().member("status", status_name(each.status)).member("target", each.found.target);
  json.member("property", finding.property).member("kind", finding.violation.kind);
  json.member("message", finding.violation.message).member("shrunk", each.found.shrunk);
  if (each.saved) {
    json.member("finding", each.path).member("replay", each.replay_command);
  } else {
    json.member("unsaved", format_fuzz_finding(each.found));
  }
  json.end();
}

static void read_json(JsonReader& json, FuzzCounts& counts) {
  read_object(json, Author::Program,
              {required(field("name", counts.name)), field("cases", counts.cases), field("exercised", counts.exercised),
               field("failed", counts.failed), field("seconds", counts.seconds), field("edges", counts.edges)});
}

std::string format_campaign_json(const CampaignResult& result) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("engine", result.engine);
  json.member("options", result.options).member("seed", result.seed);
  json.member("seconds", to_the_millisecond(result.seconds)).member("jobs", result.jobs);
  json.member("shards", result.shards).member("lost_shards", result.lost_shards);
  json.member("canary", result.canary_found).member("coverage", result.engine_has_coverage);
  json.member("interrupted", result.interrupted).member("problem", result.problem);
  json.list("targets", result.targets, JsonLayout::Lines).key("properties").begin_array(JsonLayout::Lines);
  for (const PropertyReport& row : as_report(result).properties) write_campaign_row(json, row);
  return json.end().list("findings", result.findings, JsonLayout::Lines).end().finish();
}

CampaignResult parse_campaign_json(std::string_view text, std::string_view source) {
  CampaignResult result;
  int version = 0;
  read_document(text, source, [&](JsonReader& json) {
    read_object(json, Author::Program,
                {required(field<read_version>("format", version)), required(field("canary", result.canary_found)),
                 field("engine", result.engine), field("problem", result.problem),
                 list_field<most_efforts>("targets", result.targets),
                 list_field<most_efforts>("properties", result.properties)});
  });
  return result;
}

}  // namespace tickcheck
