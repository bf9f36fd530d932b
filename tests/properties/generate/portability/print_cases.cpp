// Prints a hash of all that is run for each of many cases, so that the builds of two compilers can be compared.
#include <fmt/core.h>

#include <cstdint>
#include <string>

#include "formats/scenario_json.hpp"
#include "generate/base_scenario.hpp"
#include "model/features.hpp"
#include "support/hash.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {
namespace {

void print_case(const Property& property, const Greeting& engine, const std::string& label, const Scenario& scenario) {
  std::string text = format_scenario(scenario);
  for (const Scenario& run : property.plan(scenario, engine)) text += format_scenario(run);
  fmt::print("{} {} {} {:x}\n", property.name(), engine.name, label, fnv1a<std::uint64_t>(text));
}

void print_cases(const Property& property, const Greeting& engine) {
  // Far enough for a large case of every way.
  for (std::int64_t index = 0; index < 640; ++index) {
    const CaseSource source{.seed = fnv1a<std::uint64_t>(property.name()) + index, .index = index, .reach = 64};
    print_case(property, engine, std::to_string(index), property.generate(source, engine));
  }
  const Scenario level{.gravity = {0, 980},
                       .bodies = {{.id = 1, .kind = Kind::Static, .box = {{0, 200}, {400, 16}}},
                                  {.id = 2, .kind = Kind::Static, .box = {{400, 0}, {16, 216}}},
                                  {.id = 3, .box = {{40, 184}, {16, 16}}}},
                       .inputs = {{.tick = 9, .id = 3, .value = {300, 0}}, {.tick = 20, .id = 3, .value = {0, -300}}},
                       .frames_ms = std::vector<double>{16, 17, 90, 16, 33, 250, 16, 16}};
  const BaseScenario base(level);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    if (const std::optional<Scenario> grown = base.grow(property, engine, dice)) {
      print_case(property, engine, fmt::format("grown-{}", seed), *grown);
    }
  }
}

}  // namespace
}  // namespace tickcheck

int main() {
  using namespace tickcheck;
  const Greeting engines[] = {{.name = "exact", .features = all_features()},
                              {.name = "narrow",
                               .features = all_features(),
                               .tolerance = 1,
                               .limits = {.max_speed = 900, .max_coordinate = 2000, .grid = 1},
                               .clock = ClockKind::Smoothed},
                              {.name = "variable", .features = {Feature::Loop}, .clock = ClockKind::Variable}};
  for (const Greeting& engine : engines) {
    for (const Property* property : builtin_properties()) {
      if (!property->why_skipped(engine)) print_cases(*property, engine);
    }
  }
}
