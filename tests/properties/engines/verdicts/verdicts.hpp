// Running a built-in property from a test.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scenario_json.hpp"
#include "model/names.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck::sketch {

// For the message of a failed expectation.
inline std::string describe(const CheckResult& result) {
  std::string text = result.property + ": " + std::string(name_of(result.verdict)) + " after " +
                     std::to_string(result.cases) + " cases: " + result.message;
  if (!result.finding) return text;
  for (const Scenario& scenario : result.finding->scenarios) text += "\n" + format_scenario(scenario);
  return text;
}

inline std::vector<const Property*> properties_for(const Engine& engine) {
  std::vector<const Property*> sendable;
  for (const Property* property : builtin_properties()) {
    if (!property->why_skipped(engine.greeting())) sendable.push_back(property);
  }
  return sendable;
}

// Two of the correct engines end all motion at the first hit. That tries the other judges well, but a body that cannot
// slide is the very fault that the properties of contact are about.
inline std::vector<const Property*> properties_held_by(const Engine& engine) {
  std::vector<const Property*> held = properties_for(engine);
  const std::string name = engine.greeting().name;
  if (name == "stop-dead" || name == "variable-step") {
    std::erase_if(held, [](const Property* property) { return property->name().starts_with("contact-"); });
  }
  return held;
}

// In the shrunk case, those that it spawns included.
inline std::size_t bodies_in(const Finding& finding) {
  const Scenario& scenario = finding.scenarios.front();
  return scenario.bodies.size() + std::ranges::count(scenario.inputs, Action::Spawn, &Input::action);
}

// GoogleTest takes no hyphen in a name.
inline std::string test_name(std::string_view name) {
  std::string text(name);
  std::replace(text.begin(), text.end(), '-', '_');
  return text;
}

}  // namespace tickcheck::sketch
