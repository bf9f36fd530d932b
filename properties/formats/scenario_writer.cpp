#include "formats/scenario_json.hpp"
#include "model/names.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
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
    setting("mass", body.mass, usual.mass, Feature::Mass);
    setting("restitution", body.restitution, usual.restitution, Feature::Materials);
    setting("friction", body.friction, usual.friction, Feature::Materials);
    setting("drag", body.drag, usual.drag, Feature::Materials);
    setting("layer", body.layer, usual.layer, Feature::Layers);
    setting("mask", body.mask, usual.mask, Feature::Layers);
    setting("sensor", body.sensor, usual.sensor, Feature::Sensors);
    setting("one_way", body.one_way, usual.one_way, Feature::OneWay);
    json_.member("hp", body.hp);
    setting("damage", body.damage, usual.damage, Feature::Damage);
    if (body.ai) write(*body.ai);
    setting("time_rate", body.time_rate, usual.time_rate, Feature::LocalTime);
    json_.end();
  }

  void write(const Ai& ai) {
    json_.key("ai").begin_object().member("target", ai.target).member("sight", ai.sight);
    json_.member("reach", ai.reach).member("speed", ai.speed).end();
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
