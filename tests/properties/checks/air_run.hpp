// The second run of a property of contact, for a trace that is written out by hand.
#pragma once

#include "properties/checks/written.hpp"

namespace tickcheck::sketch {

// The run, and the same movers in free flight with no walls.
inline std::vector<Run> with_air_run(const Scenario& scenario, const Trace& trace) {
  Run air{scenario, {}};
  if (std::erase_if(air.scenario.bodies, [](const Body& body) { return body.kind == Kind::Static; }) == 0) {
    return {{scenario, trace}};
  }
  std::vector<Body> bodies = air.scenario.bodies;
  for (int tick = 1; tick <= scenario.ticks; ++tick) {
    Tick& after = air.trace.ticks.emplace_back();
    for (Body& body : bodies) {
      for (const Input& input : scenario.inputs) {
        if (input.tick == tick && input.id == body.id) body.velocity = body.velocity + input.value;
      }
      body.velocity = body.velocity + scenario.gravity * (1 / scenario.tick_hz);
      body.box.position = body.box.position + body.velocity * (1 / scenario.tick_hz);
      after.bodies.push_back({.id = body.id, .position = body.box.position});
    }
  }
  return {{scenario, trace}, air};
}

}  // namespace tickcheck::sketch
