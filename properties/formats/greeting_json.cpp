#include "formats/greeting_json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "model/features.hpp"
#include "model/names.hpp"
#include "model/validate.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

void read_lower_limit(JsonReader& json, std::optional<double>& value) { read_non_negative(json, value.emplace()); }

void read_positive_limit(JsonReader& json, std::optional<double>& value) {
  read_lower_limit(json, value);
  if (value == 0) json.fail("must be above 0; leave it out if there is no limit");
}

void read_max_movers(JsonReader& json, std::optional<int>& value) {
  value = static_cast<int>(json.integer(1, std::numeric_limits<int>::max()));
}

void read_limits(JsonReader& json, Limits& limits) {
  read_object(
      json, Author::Program,
      {field<read_positive_limit>("max_speed", limits.max_speed),
       field<read_lower_limit>("min_speed", limits.min_speed), field<read_lower_limit>("min_size", limits.min_size),
       field<read_positive_limit>("max_coordinate", limits.max_coordinate),
       field<read_positive_limit>("grid", limits.grid), field<read_positive_limit>("max_size", limits.max_size),
       field<read_max_movers>("max_movers", limits.max_movers),
       field<read_positive_limit>("max_fall_speed", limits.max_fall_speed)});
  if (limits.max_speed && limits.min_speed > limits.max_speed) json.fail("min_speed is above max_speed");
  if (limits.max_size && limits.min_size > limits.max_size) json.fail("min_size is above max_size");
  if (limits.max_size && limits.grid > limits.max_size) json.fail("grid is above max_size");
}

void read_fixed_settings(JsonReader& json, FixedSettings& fixed) {
  read_object(
      json, Author::Program,
      {field("tick_hz", fixed.tick_hz), field("max_frame_ms", fixed.max_frame_ms), field("gravity", fixed.gravity)});
  Scenario scenario;
  scenario.tick_hz = fixed.tick_hz.value_or(scenario.tick_hz);
  scenario.max_frame_ms = fixed.max_frame_ms.value_or(scenario.max_frame_ms);
  scenario.gravity = fixed.gravity.value_or(scenario.gravity);
  if (const auto problem = first_problem(scenario)) json.fail(problem->place + ": " + problem->cause);
}

void read_features(JsonReader& json, Features& features) {
  for (json.begin_array(); json.next_item();) {
    const std::string_view name = json.string();
    if (const auto feature = named<Feature>(name)) {
      features.set(*feature);
    } else {
      note_if_slip(json, "feature", name, names_of<Feature>());
    }
  }
}

void read_engine_version(JsonReader& json, std::string& version) {
  version = json.peek() == '"' ? std::string(json.string()) : fmt::format("{}", json.number());
}

void write_limits(JsonWriter& json, const Limits& limits) {
  json.key("limits").begin_object().member("max_speed", limits.max_speed).member("min_speed", limits.min_speed);
  json.member("min_size", limits.min_size).member("max_coordinate", limits.max_coordinate);
  json.member("grid", limits.grid).member("max_size", limits.max_size).member("max_movers", limits.max_movers);
  json.member("max_fall_speed", limits.max_fall_speed).end();
}

void write_fixed_settings(JsonWriter& json, const FixedSettings& fixed) {
  json.key("fixed").begin_object().member("tick_hz", fixed.tick_hz).member("max_frame_ms", fixed.max_frame_ms);
  json.member("gravity", fixed.gravity).end();
}

}  // namespace

void read_non_negative(JsonReader& json, double& value) {
  value = json.number();
  if (!std::isfinite(value) || value < 0) json.fail(fmt::format("must be finite and 0 or more, but is {}", value));
}

void read_json(JsonReader& json, Greeting& greeting) {
  int protocol = 0;
  read_object(
      json, Author::Program,
      {required(field<read_version>("protocol", protocol)), required(field("name", greeting.name)),
       field<read_engine_version>("version", greeting.version), field<read_features>("features", greeting.features),
       field<read_non_negative>("tolerance", greeting.tolerance), field<read_non_negative>("epsilon", greeting.epsilon),
       field<read_limits>("limits", greeting.limits), field<read_fixed_settings>("fixed", greeting.fixed),
       field("clock", greeting.clock), field("render", greeting.render),
       field<read_non_negative>("step_height", greeting.step_height), field("damping", greeting.damping)});
}

void write_greeting_members(JsonWriter& json, const Greeting& greeting) {
  json.member("protocol", format_version).member("name", greeting.name);
  if (!greeting.version.empty()) json.member("version", greeting.version);
  json.list("features", list_features(greeting.features));
  json.member("tolerance", greeting.tolerance).member("epsilon", greeting.epsilon);
  if (greeting.limits != Limits{}) write_limits(json, greeting.limits);
  if (greeting.fixed != FixedSettings{}) write_fixed_settings(json, greeting.fixed);
  if (greeting.step_height > 0) json.member("step_height", greeting.step_height);
  if (greeting.damping) json.member("damping", true);
  json.member("clock", greeting.clock).member("render", greeting.render);
}

void write_json(JsonWriter& json, const Greeting& greeting) {
  write_greeting_members(json.begin_object(JsonLayout::Lines), greeting);
  json.end();
}

Greeting parse_greeting(std::string_view text, std::string_view source) {
  Greeting greeting;
  read_document(text, source, [&](JsonReader& json) { read_json(json, greeting); }, "protocol");
  return greeting;
}

std::vector<std::string> slips_in_greeting(std::string_view text) {
  std::vector<std::string> slips;
  Greeting greeting;
  JsonReader json(text, "greeting");
  json.slips = &slips;
  read_json(json, greeting);
  return slips;
}

std::string format_greeting_line(const Greeting& greeting) {
  return JsonWriter(JsonLayout::Inline).value(greeting).finish();
}

}  // namespace tickcheck
