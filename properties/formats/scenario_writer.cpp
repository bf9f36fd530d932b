#include "formats/expectation_json.hpp"
#include "formats/scenario_json.hpp"
#include "model/body_fields.hpp"
#include "model/names.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {

// Found by the type of its argument, so it cannot be in an unnamed namespace.
static void write_json(JsonWriter& json, const Ai& ai) {
  json.begin_object().member("target", ai.target).member("sight", ai.sight);
  json.member("reach", ai.reach).member("speed", ai.speed).end();
}

namespace {

class ScenarioWriter {
 public:
  // With an engine, the defaults of its features are written too.
  ScenarioWriter(JsonWriter& json, const Greeting* engine) : json_(json), engine_(engine) {}

  void write(const Scenario& scenario) {
    const Scenario usual;
    json_.begin_object(JsonLayout::Lines).member("format", format_version);
    setting("tick_hz", scenario.tick_hz, usual.tick_hz);
    setting("max_frame_ms", scenario.max_frame_ms, usual.max_frame_ms);
    setting("gravity", scenario.gravity, usual.gravity, Feature::Gravity);
    lines("bodies", scenario.bodies);
    if (fills() || !scenario.inputs.empty()) lines("inputs", scenario.inputs);
    scenario.frames_ms ? frame_times(*scenario.frames_ms) : void(json_.member("ticks", scenario.ticks));
    if (fills(Feature::TimeControl) || !scenario.time_scales.empty()) lines("time_scales", scenario.time_scales);
    if (fills(Feature::Rollback) || !scenario.rewinds.empty()) lines("rewinds", scenario.rewinds);
    if (engine_ == nullptr && !scenario.expect.empty()) json_.list("expect", scenario.expect, JsonLayout::Lines);
    json_.end();
  }

 private:
  bool fills(std::optional<Feature> feature = std::nullopt) const {
    return engine_ != nullptr && (!feature || engine_->has(*feature));
  }

  template <typename Value>
  void setting(std::string_view key, const Value& value, const Value& usual, std::optional<Feature> feature = {}) {
    if (value != usual || fills(feature)) json_.member(key, value);
  }

  template <typename Item>
  void lines(std::string_view key, const std::vector<Item>& items) {
    json_.key(key).begin_array(JsonLayout::Lines);
    for (const Item& item : items) write(item);
    json_.end();
  }

  void frame_times(const std::vector<double>& frames_ms) {
    constexpr std::size_t most_on_a_line = 40;
    json_.list("frames_ms", frames_ms, frames_ms.size() > most_on_a_line ? JsonLayout::Lines : JsonLayout::Inline);
  }

  void write(const Body& body) {
    constexpr Body usual;
    json_.begin_object().member("id", body.id);
    setting("kind", body.kind, usual.kind);
    json_.key("box").numbers({body.box.position.x, body.box.position.y, body.box.size.x, body.box.size.y});
    setting("velocity", body.velocity, usual.velocity);
    for_each_body_field(
        [&](const auto& field) { setting(field.key, body.*field.member, field.default_value(), field.feature); });
    json_.end();
  }

  void write(const Input& input) {
    json_.begin_object();
    input.frame > 0 ? json_.member("frame", input.frame) : json_.member("tick", input.tick);
    if (!input.body) json_.member("id", input.id);
    json_.key(name_of(input.action));
    if (input.body) {
      write(*input.body);
    } else {
      input.action == Action::Kill ? json_.value(true) : json_.value(input.value);
    }
    json_.end();
  }

  void write(const TimeScale& change) {
    json_.begin_object().member("frame", change.frame).member("scale", change.scale).end();
  }

  void write(const Rewind& rewind) {
    json_.begin_object().member("after_tick", rewind.after_tick).member("to_tick", rewind.to_tick).end();
  }

  JsonWriter& json_;
  const Greeting* engine_;
};

}  // namespace

void write_json(JsonWriter& json, const Scenario& scenario) { ScenarioWriter(json, nullptr).write(scenario); }

std::string format_scenario(const Scenario& scenario) { return JsonWriter().value(scenario).finish(); }

std::string format_scenario_line(const Scenario& scenario, const Greeting& engine) {
  JsonWriter json(JsonLayout::Inline);
  ScenarioWriter(json, &engine).write(scenario);
  return json.finish();
}

}  // namespace tickcheck
