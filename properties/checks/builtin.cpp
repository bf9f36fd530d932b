#include "checks/builtin.hpp"

#include <fmt/core.h>

#include "checks/expectations.hpp"
#include "generate/cases.hpp"
#include "model/edit.hpp"
#include "model/names.hpp"

namespace tickcheck {

std::optional<std::string> Property::why_skipped(const Greeting& /*engine*/) const { return std::nullopt; }

Scenario Property::generate(const CaseSource& source, const Greeting& engine) const {
  return generate_case(source, engine, {});
}

std::vector<Scenario> Property::plan(const Scenario& scenario, const Greeting& /*engine*/) const {
  return {without_rewinds(scenario)};
}

std::span<const Property* const> builtin_properties() {
  static const Property* const all[] = {
      &no_tunneling(), &order_independence(), &no_dead_updates(),  &frame_independence(), &bounded_steps(),
      &determinism(),  &time_accounting(),    &no_phantom_hits(),  &input_latency(),      &smooth_render(),
      &sensors_fire(), &rollback(),           &contact_response(), &contact_events(),     &symmetry()};
  return all;
}

const Property* find_property(std::string_view name) {
  for (const Property* property : builtin_properties()) {
    if (property->name() == name) return property;
  }
  return name == expectations().name() ? &expectations() : nullptr;
}

std::optional<std::string> lacks_feature(const Greeting& engine, std::initializer_list<Feature> needed) {
  for (const Feature feature : needed) {
    if (!engine.has(feature)) return fmt::format("the engine lacks the feature `{}`", name_of(feature));
  }
  return std::nullopt;
}

std::optional<std::string> lacks_fixed_step(const Greeting& engine, std::initializer_list<Feature> needed) {
  if (std::optional<std::string> reason = lacks_feature(engine, needed)) return reason;
  if (engine.clock == ClockKind::Variable) return "the engine's clock is `variable`: it has no fixed step";
  return std::nullopt;
}

Scenario in_plain_ticks(Scenario scenario) {
  turn_frames_into_ticks(scenario);
  return without_rewinds(std::move(scenario));
}

Scenario without_rewinds(Scenario scenario) {
  scenario.rewinds.clear();
  return scenario;
}

}  // namespace tickcheck
