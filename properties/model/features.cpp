#include "model/features.hpp"

#include "model/body_fields.hpp"
#include "model/names.hpp"

namespace tickcheck {
namespace {

void note_body_features(const Body& body, Features& used) {
  if (body.kind == Kind::Kinematic) used.set(Feature::Kinematic);
  for_each_body_field([&](const auto& field) {
    if (!field.is_default(body)) used.set(field.feature);
  });
}

void note_input_features(const Input& input, Features& used) {
  if (input.frame > 0) used.set(Feature::FrameInputs);
  if (input.action == Action::Kill) used.set(Feature::Kill);
  if (input.action == Action::Teleport) used.set(Feature::Teleport);
  if (input.action == Action::Spawn) used.set(Feature::Spawn);
  if (input.body) note_body_features(*input.body, used);
}

}  // namespace

Features all_features() {
  Features all;
  for (std::size_t i = 0; i < names_of<Feature>().size(); ++i) all.set(static_cast<Feature>(i));
  return all;
}

Greeting greeting_for(const Scenario& scenario, Greeting engine) {
  for (const Body& body : scenario.bodies) engine.step_height = std::max(engine.step_height, body.step_height);
  for (const Input& input : scenario.inputs) {
    if (input.body) engine.step_height = std::max(engine.step_height, input.body->step_height);
  }
  return engine;
}

std::vector<Feature> list_features(Features features) {
  std::vector<Feature> list;
  for (std::size_t i = 0; i < names_of<Feature>().size(); ++i) {
    if (features.has(static_cast<Feature>(i))) list.push_back(static_cast<Feature>(i));
  }
  return list;
}

Features features_used(const Scenario& scenario) {
  Features used;
  used.set(Feature::Gravity, scenario.gravity != Vec2{});
  used.set(Feature::Loop, scenario.frames_ms.has_value());
  used.set(Feature::TimeControl, !scenario.time_scales.empty());
  used.set(Feature::Rollback, !scenario.rewinds.empty());
  for (const Body& body : scenario.bodies) note_body_features(body, used);
  for (const Input& input : scenario.inputs) note_input_features(input, used);
  return used;
}

std::vector<Feature> missing_features(const Scenario& scenario, const Greeting& engine) {
  Features used = features_used(scenario);
  if (engine.fixed.gravity == scenario.gravity) used.set(Feature::Gravity, false);
  std::vector<Feature> missing = list_features(used);
  std::erase_if(missing, [&](Feature feature) { return engine.has(feature); });
  return missing;
}

}  // namespace tickcheck
