#include "formats/trace_json.hpp"

#include <limits>

#include "model/names.hpp"
#include "model/validate.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// Leaves room for an engine that takes more steps than it should.
constexpr std::size_t most_trace_items = 4 * std::size_t{valid::max_steps};

void read_any_vector(JsonReader& json, Vec2& value) {
  read_numbers(json, {&value.x, &value.y}, "[x, y]", read_any_number);
}

void read_reported_vector(JsonReader& json, std::optional<Vec2>& value) { read_any_vector(json, value.emplace()); }
void read_reported_number(JsonReader& json, std::optional<double>& value) { read_any_number(json, value.emplace()); }
void read_event_type(JsonReader& json, std::optional<EventType>& type) { type = named<EventType>(json.string()); }

void read_events(JsonReader& json, std::vector<Event>& events) {
  for (json.begin_array(); json.next_item();) {
    Event event;
    std::optional<EventType> type;
    read_object(json, Author::Program,
                {required(field<read_event_type>("type", type)), field("id", event.id), field("other", event.other),
                 field("system", event.system)});
    if (!type) continue;
    if (event.id == 0) json.fail(R"(the key "id" is missing)");
    event.type = *type;
    events.push_back(std::move(event));
  }
}

}  // namespace

void read_any_number(JsonReader& json, double& value) {
  using Numbers = std::numeric_limits<double>;
  if (json.peek() != '"') {
    value = json.take_null() ? Numbers::quiet_NaN() : json.number();
    return;
  }
  const std::string_view name = json.string();
  if (name != "NaN" && name != "Infinity" && name != "-Infinity") json.fail("expected a number, but found a string");
  value = name == "NaN" ? Numbers::quiet_NaN() : Numbers::infinity() * (name[0] == '-' ? -1 : 1);
}

// These overloads are found by the types of their arguments, so they cannot be in an unnamed namespace.

static void read_json(JsonReader& json, BodyState& body) {
  read_object(json, Author::Program,
              {required(field("id", body.id)), required(field<read_any_vector>("position", body.position)),
               field<read_reported_vector>("velocity", body.velocity), field<read_reported_number>("hp", body.hp),
               field("state", body.state), field("animation", body.animation)});
}

static void read_tick(JsonReader& json, EngineReply& reply) {
  std::vector<Tick>& ticks = reply.trace.ticks;
  const std::size_t bodies_before = ticks.empty() ? 0 : ticks.back().bodies.size();
  Tick& tick = ticks.emplace_back();
  tick.bodies.reserve(bodies_before);
  std::optional<double> step_ms;
  read_object(json, Author::Program,
              {required(list_field<most_trace_items>("bodies", tick.bodies)), field<read_events>("events", tick.events),
               field("tick", tick.tick), field("step_ms", step_ms)});
  if (step_ms) reply.step_ms.push_back(*step_ms);
}

static void read_json(JsonReader& json, Drawn& drawn) {
  read_object(json, Author::Program,
              {required(field("id", drawn.id)), required(field<read_any_vector>("position", drawn.position))});
}

static void read_json(JsonReader& json, Frame& frame) {
  read_object(json, Author::Program,
              {required(field("steps", frame.steps)), field<read_reported_number>("alpha", frame.alpha),
               list_field<most_trace_items>("render", frame.render)});
}

static void read_reported_ticks(JsonReader& json, std::optional<EngineReply>& reply) {
  reply.emplace();
  for (json.begin_array(); json.next_item();) {
    if (reply->trace.ticks.size() == most_trace_items) refuse_long_list(json, most_trace_items);
    read_tick(json, *reply);
  }
}

static void read_json(JsonReader& json, EngineReply& reply) {
  int version = 0;
  std::optional<EngineReply> ticks;
  read_object(json, Author::Program,
              {field<read_reported_ticks>("ticks", ticks), list_field<most_trace_items>("frames", reply.trace.frames),
               field("error", reply.error), field<read_version>("format", version)});
  if (!ticks && !reply.error) json.fail(R"(the key "ticks" is missing)");
  if (!ticks) return;
  reply.trace.ticks = std::move(ticks->trace.ticks);
  reply.step_ms = std::move(ticks->step_ms);
}

void read_json(JsonReader& json, Trace& trace) {
  EngineReply reply;
  read_json(json, reply);
  if (reply.error) json.fail("expected a trace, but found the error " + in_quotes(*reply.error));
  trace = std::move(reply.trace);
}

static void write_json(JsonWriter& json, const BodyState& body) {
  json.begin_object().member("id", body.id).member("position", body.position);
  json.member("velocity", body.velocity).member("hp", body.hp);
  if (!body.state.empty()) json.member("state", body.state);
  if (!body.animation.empty()) json.member("animation", body.animation);
  json.end();
}

static void write_json(JsonWriter& json, const Event& event) {
  json.begin_object().member("type", event.type).member("id", event.id);
  if (event.other != 0) json.member("other", event.other);
  if (!event.system.empty()) json.member("system", event.system);
  json.end();
}

static void write_json(JsonWriter& json, const Tick& tick) {
  json.begin_object();
  if (tick.tick != 0) json.member("tick", tick.tick);
  json.list("bodies", tick.bodies).list("events", tick.events).end();
}

static void write_json(JsonWriter& json, const Drawn& drawn) {
  json.begin_object().member("id", drawn.id).member("position", drawn.position).end();
}

static void write_json(JsonWriter& json, const Frame& frame) {
  json.begin_object().member("steps", frame.steps).member("alpha", frame.alpha);
  if (frame.alpha || !frame.render.empty()) json.list("render", frame.render);
  json.end();
}

void write_json(JsonWriter& json, const Trace& trace) {
  json.begin_object(JsonLayout::Lines).member("format", format_version);
  json.list("ticks", trace.ticks, JsonLayout::Lines).list("frames", trace.frames, JsonLayout::Lines).end();
}

Trace parse_trace(std::string_view text, std::string_view source) {
  Trace trace;
  read_document(text, source, [&](JsonReader& json) { read_json(json, trace); });
  return trace;
}

EngineReply parse_reply(std::string_view text, std::string_view source) {
  EngineReply reply;
  read_document(text, source, [&](JsonReader& json) { read_json(json, reply); });
  return reply;
}

std::string format_trace(const Trace& trace) { return JsonWriter().value(trace).finish(); }

}  // namespace tickcheck
