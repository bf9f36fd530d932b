#include <algorithm>
#include <cmath>

#include "campaign/result.hpp"
#include "formats/finding_json.hpp"
#include "report/json_report.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_efforts = 1000;
constexpr std::size_t most_sightings = 100'000;

double to_the_millisecond(double seconds) { return std::round(seconds * 1e3) / 1e3; }

void write_counts(JsonWriter& json, const FuzzCounts& counts) {
  json.member("cases", counts.cases).member("exercised", counts.exercised).member("failed", counts.failed);
  json.member("replayed", counts.replayed).member("seconds", to_the_millisecond(counts.seconds));
}

void write_campaign_row(JsonWriter& json, const PropertyReport& row, const CampaignResult& result) {
  write_row_members(json.begin_object(), row);
  json.member("failed", row.result.failed);
  const auto counts = std::ranges::find(result.properties, row.result.property, &FuzzCounts::name);
  if (counts != result.properties.end()) json.member("replayed", counts->replayed);
  json.end();
}

}  // namespace

static void write_json(JsonWriter& json, const FuzzCounts& target) {
  write_counts(json.begin_object().member("name", target.name), target);
  json.member("edges", target.edges).member("corpus", target.corpus).member("depth", target.depth).end();
}

static void write_campaign_finding(JsonWriter& json, const CampaignFinding& each, const CampaignResult& result) {
  const Finding& finding = each.found.finding;
  json.begin_object().member("status", status_name(each.status)).member("target", each.found.target);
  json.member("property", finding.property).member("kind", finding.violation.kind);
  json.member("message", finding.violation.message).member("shrunk", each.found.shrunk);
  if (is_expected(each, result)) json.member("expected_to_fail", true);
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
               field("failed", counts.failed), field("seconds", counts.seconds), field("edges", counts.edges),
               field("depth", counts.depth), field("replayed", counts.replayed)});
}

std::string format_campaign_json(const CampaignResult& result) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("engine", result.engine);
  json.member("options", result.options).member("seed", result.seed);
  json.member("seconds", to_the_millisecond(result.seconds)).member("jobs", result.jobs);
  json.member("shards", result.shards).member("lost_shards", result.lost_shards);
  json.member("canary", result.canary_found).member("coverage", result.engine_has_coverage);
  json.member("interrupted", result.interrupted).member("problem", result.problem);
  json.member("corpus_problem", result.corpus_problem);
  json.list("targets", result.targets, JsonLayout::Lines).key("properties").begin_array(JsonLayout::Lines);
  for (const PropertyReport& row : as_report(result).properties) write_campaign_row(json, row, result);
  json.end().key("findings").begin_array(JsonLayout::Lines);
  for (const CampaignFinding& each : result.findings) write_campaign_finding(json, each, result);
  return json.end().list("failures", result.sightings, JsonLayout::Lines).end().finish();
}

CampaignResult parse_campaign_json(std::string_view text, std::string_view source) {
  CampaignResult result;
  int version = 0;
  read_document(text, source, [&](JsonReader& json) {
    read_object(
        json, Author::Program,
        {required(field<read_version>("format", version)), required(field("canary", result.canary_found)),
         field("engine", result.engine), field("problem", result.problem),
         field("corpus_problem", result.corpus_problem), list_field<most_sightings>("failures", result.sightings),
         list_field<most_efforts>("targets", result.targets),
         list_field<most_efforts>("properties", result.properties)});
  });
  return result;
}

}  // namespace tickcheck
