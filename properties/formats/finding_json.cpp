#include "formats/finding_json.hpp"

#include <fmt/core.h>

#include "formats/greeting_json.hpp"
#include "formats/scenario_json.hpp"
#include "formats/trace_json.hpp"
#include "model/names.hpp"
#include "model/validate.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_finding_runs = 1000;
constexpr std::size_t most_finding_options = 1000;

void read_violation_place(JsonReader& json, Violation& violation) {
  read_object(json, Author::Program,
              {field("tick", violation.tick), list_field<valid::max_bodies>("ids", violation.ids)});
}

std::optional<Problem> finding_problem(const Finding& finding) {
  if (finding.scenarios.empty()) return Problem{"scenarios", "a finding needs a scenario"};
  if (finding.tolerance.value_or(0) < 0) return Problem{"tolerance", "must be 0 or more"};
  if (finding.traces.size() > finding.scenarios.size()) return Problem{"traces", "there are more than scenarios"};
  for (std::size_t i = 0; i < finding.scenarios.size(); ++i) {
    if (const auto problem = first_problem(finding.scenarios[i])) {
      return Problem{fmt::format("scenarios[{}].{}", i, problem->place), problem->cause};
    }
  }
  return std::nullopt;
}

}  // namespace

void read_json(JsonReader& json, Options& options) {
  json.begin_object();
  while (const auto key = json.next_key()) {
    if (options.size() == most_finding_options) refuse_long_list(json, most_finding_options);
    const auto [option, is_new] = options.try_emplace(std::string(*key));
    if (!is_new) json.fail("this key is given twice");
    option->second = json.string();
  }
}

void read_json(JsonReader& json, Finding& finding) {
  int version = 0;
  Violation& violation = finding.violation;
  read_object(
      json, Author::Program,
      {required(field<read_version>("format", version)), required(field("property", finding.property)),
       field("kind", violation.kind), field("message", violation.message), field("advice", finding.advice),
       field<read_violation_place>("at", violation), field<read_any_number>("size", violation.size),
       field("unit", violation.unit), required(field("engine", finding.engine)), field("external", finding.external),
       field("options", finding.options), field<read_non_negative>("epsilon", finding.epsilon),
       field("tolerance", finding.tolerance), field("tries", finding.tries), field("seed", finding.seed),
       required(list_field<most_finding_runs>("scenarios", finding.scenarios)),
       list_field<most_finding_runs>("traces", finding.traces)});
}

Finding parse_finding(std::string_view text, std::string_view source) {
  Finding finding;
  read_document(text, source, [&](JsonReader& json) { read_json(json, finding); });
  if (const auto problem = finding_problem(finding)) fail_at_path(text, source, problem->place, problem->cause);
  return finding;
}

bool looks_like_finding(std::string_view text) {
  try {
    JsonReader json(text, "");
    json.begin_object();
    for (auto key = json.next_key(); key && key != "bodies" && key != "frames_ms"; key = json.next_key()) {
      if (key == "property" || key == "scenarios") return true;
      json.skip_value();
    }
    return false;
  } catch (const InputError&) {
    return false;
  }
}

void write_json(JsonWriter& json, const Options& options) {
  json.begin_object();
  for (const auto& [name, value] : options) json.member(name, value);
  json.end();
}

void write_finding_members(JsonWriter& json, const Finding& finding) {
  const Violation& violation = finding.violation;
  json.member("format", format_version).member("property", finding.property);
  json.member("kind", violation.kind).member("message", violation.message);
  if (!finding.advice.empty()) json.member("advice", finding.advice);
  json.key("at").begin_object().member("tick", violation.tick).list("ids", violation.ids).end();
  json.member("size", violation.size).member("unit", violation.unit);
  json.member("engine", finding.engine).member("options", finding.options);
  if (finding.external) json.member("external", true);
  json.member("epsilon", finding.epsilon).member("tolerance", finding.tolerance).member("seed", finding.seed);
  if (finding.tries > 1) json.member("tries", finding.tries);
  json.list("scenarios", finding.scenarios, JsonLayout::Lines).list("traces", finding.traces, JsonLayout::Lines);
}

void write_json(JsonWriter& json, const Finding& finding) {
  write_finding_members(json.begin_object(JsonLayout::Lines), finding);
  json.end();
}

std::string format_finding(const Finding& finding) { return JsonWriter().value(finding).finish(); }

}  // namespace tickcheck
