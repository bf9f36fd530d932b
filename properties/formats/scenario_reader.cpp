#include <algorithm>
#include <array>

#include "formats/expectation_json.hpp"
#include "formats/scenario_json.hpp"
#include "model/body_fields.hpp"
#include "model/names.hpp"
#include "model/validate.hpp"
#include "support/json_fields.hpp"

namespace tickcheck {

// These overloads are found by the types of their arguments, so they cannot be in an unnamed namespace.

static void read_json(JsonReader& json, Box& box) {
  read_numbers(json, {&box.position.x, &box.position.y, &box.size.x, &box.size.y}, "[x, y, width, height]");
}

static void read_json(JsonReader& json, Ai& ai) {
  read_object(json, Author::Person,
              {required(field("target", ai.target)), field("sight", ai.sight), field("reach", ai.reach),
               field("speed", ai.speed)});
}

static void read_json(JsonReader& json, Body& body) {
  const auto read_with = [&](const auto&... rows) {
    read_object(json, Author::Person,
                {required(field("id", body.id)), field("kind", body.kind), required(field("box", body.box)),
                 field("velocity", body.velocity), field(rows.key, body.*rows.member)...});
  };
  std::apply(read_with, body_fields);
}

namespace {

struct InputKeys {
  std::optional<int> tick, frame;
  std::optional<BodyId> id;
  std::optional<Vec2> velocity, impulse, teleport;
  std::optional<bool> kill;
  std::optional<Body> spawn;
};

Action sole_action(const JsonReader& json, const InputKeys& keys) {
  // In the order of Action.
  const std::array given = {keys.velocity.has_value(), keys.impulse.has_value(), keys.kill.has_value(),
                            keys.teleport.has_value(), keys.spawn.has_value()};
  if (std::ranges::count(given, true) != 1) {
    json.fail(R"(an input has exactly one of "velocity", "impulse", "kill", "teleport" and "spawn")");
  }
  if (keys.kill == false) json.fail(R"("kill" can only be true)");
  return static_cast<Action>(std::ranges::find(given, true) - given.begin());
}

}  // namespace

static void read_json(JsonReader& json, Input& input) {
  InputKeys keys;
  read_object(json, Author::Person,
              {field("tick", keys.tick), field("frame", keys.frame), field("id", keys.id),
               field("velocity", keys.velocity), field("impulse", keys.impulse), field("kill", keys.kill),
               field("teleport", keys.teleport), field("spawn", keys.spawn)});
  if (keys.tick.has_value() == keys.frame.has_value()) json.fail(R"(an input has either "tick" or "frame")");
  if (keys.frame == 0) json.fail("frames count from 1");
  input.action = sole_action(json, keys);
  if (!keys.id && !keys.spawn) json.fail(R"(the key "id" is missing)");
  input.tick = keys.tick.value_or(0);
  input.frame = keys.frame.value_or(0);
  input.id = keys.id ? *keys.id : keys.spawn->id;
  input.value = keys.velocity.value_or(keys.impulse.value_or(keys.teleport.value_or(Vec2{})));
  input.body = keys.spawn;
}

static void read_json(JsonReader& json, TimeScale& change) {
  read_object(json, Author::Person, {required(field("frame", change.frame)), required(field("scale", change.scale))});
}

static void read_json(JsonReader& json, Rewind& rewind) {
  read_object(json, Author::Person,
              {required(field("after_tick", rewind.after_tick)), required(field("to_tick", rewind.to_tick))});
}

static void read_frame_times(JsonReader& json, std::optional<std::vector<double>>& frames_ms) {
  if (!json.take_null()) read_list<valid::max_frames>(json, frames_ms.emplace());
}

void read_json(JsonReader& json, Scenario& scenario) {
  int version = 0;
  std::optional<int> ticks;
  read_object(json, Author::Person,
              {field<read_version>("format", version), field("tick_hz", scenario.tick_hz),
               field("max_frame_ms", scenario.max_frame_ms), field("gravity", scenario.gravity),
               required(list_field<valid::max_bodies>("bodies", scenario.bodies)),
               list_field<valid::max_inputs>("inputs", scenario.inputs), field("ticks", ticks),
               field<read_frame_times>("frames_ms", scenario.frames_ms),
               list_field<valid::max_frames>("time_scales", scenario.time_scales),
               list_field<valid::max_rewinds>("rewinds", scenario.rewinds),
               list_field<valid::max_expectations>("expect", scenario.expect)});
  if (ticks && scenario.frames_ms) json.fail(R"(a scenario has either "ticks" or "frames_ms", but this has both)");
  if (!ticks && !scenario.frames_ms) json.fail(R"(a scenario has either "ticks" or "frames_ms", but this has neither)");
  scenario.ticks = ticks.value_or(0);
}

Scenario parse_scenario(std::string_view text, std::string_view source) {
  Scenario scenario;
  read_document(text, source, [&](JsonReader& json) { read_json(json, scenario); });
  if (const auto problem = first_problem(scenario)) fail_at_path(text, source, problem->place, problem->cause);
  return scenario;
}

}  // namespace tickcheck
