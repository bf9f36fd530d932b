// What the greeting should declare, so that the engine is judged on its own terms.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "app/doctor/examinations.hpp"
#include "model/rect.hpp"

namespace tickcheck::doctor {
namespace {

// The next of 1, 2, 5, 10 and so on.
double round_up_plainly(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= value) return factor * decade;
  }
  return 10 * decade;
}

double stray_along_x(const Scenario& scenario, const Trace& trace) {
  double most = 0;
  for (int tick = 1; tick <= scenario.ticks; ++tick) {
    most = std::max(most, std::abs(position_at(trace, tick).x - free_position(scenario, tick).x));
  }
  return most;
}

// Its steps are no round number, so that an engine of whole pixels shows it.
Scenario uneven_flight(const EngineUnderTest& engine) {
  Scenario scenario = engine.flight();
  if (scenario.gravity.x != 0) throw NotTried("its fixed gravity pulls sideways");
  scenario.bodies[0].velocity.x *= 0.937;
  return scenario;
}

// How far it sinks into a wall, or stands off from one. The body creeps: an engine that lets a faster one sink by a
// whole step has a fault, which a tolerance must not hide.
double error_at_wall(EngineUnderTest& engine) {
  Scenario scenario = engine.approach();
  const Limits& limits = engine.greeting().limits;
  if (Body& body = scenario.bodies[0]; !limits.grid) {
    body.box.position.x = scenario.bodies[1].box.position.x - body.box.size.x - 2 * engine.unit();
    body.velocity.x = std::max(body.velocity.x / 16, 2 * limits.min_speed.value_or(0));
  }
  const Trace trace = engine.run_anyway(scenario);
  const double depth = deepest_penetration(scenario, trace);
  const bool has_stopped = std::abs(last_position(trace).x - position_at(trace, scenario.ticks - 1).x) < 1e-3;
  return depth > 0 || has_stopped ? std::abs(depth) : 0;
}

void suggest_limit(Remarks& remarks, const char* key, double value, std::string_view reason) {
  remarks.push_back(
      {Severity::Suggestion, key, fmt::format(R"({}: declare "limits": {{"{}": {:.6g}}})", reason, key, value)});
}

// The share of its way that a body with this speed goes. Nothing, if the engine gives out.
std::optional<double> share_flown(EngineUnderTest& engine, double speed, int ticks) {
  Scenario scenario = uneven_flight(engine);
  scenario.bodies[0].velocity.x = speed;
  scenario.ticks = ticks;
  try {
    return (last_position(engine.run_anyway(scenario)).x - scenario.bodies[0].box.position.x) /
           (speed * ticks / scenario.tick_hz);
  } catch (const EngineFault&) {
    return std::nullopt;
  }
}

void measure_max_speed(EngineUnderTest& engine, Remarks& remarks) {
  const Limits& limits = engine.greeting().limits;
  const double room = limits.max_coordinate.value_or(1e6) / 2 * engine.rest().tick_hz;
  const double most = std::min({limits.max_speed.value_or(1e6) * 0.99, room, 200'000.0});
  double good = engine.speed();
  while (good < most) {
    const double speed = std::min(good * 4, most);
    const std::optional<double> share = share_flown(engine, speed, 1);
    if (!share)
      return suggest_limit(remarks, "max_speed", good, fmt::format("it gives no trace at {:.6g} px/s", speed));
    if (*share < 0.9) {
      return suggest_limit(remarks, "max_speed", std::round(std::max(good, *share * speed)),
                           fmt::format("a body given {:.6g} px/s goes at {:.6g}", speed, *share * speed));
    }
    good = speed;
  }
}

void measure_min_speed(EngineUnderTest& engine, Remarks& remarks) {
  const Limits& limits = engine.greeting().limits;
  const Scenario usual = engine.rest();
  // Under gravity a longer run would pass other limits, and a body on a grid need not show so short a way.
  if (usual.gravity != Vec2{} || limits.grid) return;
  for (const double speed : {32.0, 16.0, 8.0, 4.0, 2.0, 1.0, 0.5}) {
    if (speed < limits.min_speed.value_or(0) || speed > engine.speed()) continue;
    const int ticks = static_cast<int>(std::min(usual.tick_hz * std::max(2.0, 4 / speed), 1e4));
    if (share_flown(engine, speed, ticks).value_or(1) < 0.6) {
      return suggest_limit(remarks, "min_speed", 2 * speed, fmt::format("a body at {} px/s stops by itself", speed));
    }
  }
}

void measure_max_coordinate(EngineUnderTest& engine, Remarks& remarks) {
  const Greeting& greeting = engine.greeting();
  const Scenario near = uneven_flight(engine);
  const double allowed = std::max(greeting.tolerance, 2 * stray_along_x(near, engine.run(near)));
  for (const double distance : {1e3, 1e4, 1e5, 9e5}) {
    Scenario far = near;
    far.bodies[0].box.position.x = std::round(distance / engine.unit()) * engine.unit();
    if (free_position(far, far.ticks).x + far.bodies[0].box.size.x > greeting.limits.max_coordinate.value_or(1e6))
      return;
    const double stray = stray_along_x(far, engine.run_anyway(far));
    if (stray <= allowed) continue;
    return suggest_limit(remarks, "max_coordinate", std::max(distance / 10, 500.0),
                         fmt::format("{:.6g} px from the origin, free flight strays by {:.2g} px", distance, stray));
  }
}

void measure_grid(EngineUnderTest& engine, Remarks& remarks) {
  if (engine.greeting().limits.grid) return;
  Scenario scenario = uneven_flight(engine);
  scenario.bodies[0].box.position.x += 0.3;
  const Trace trace = engine.run(scenario);
  for (int tick = 1; tick <= scenario.ticks; ++tick) {
    if (std::remainder(position_at(trace, tick).x, 1) != 0) return;
  }
  suggest_limit(remarks, "grid", 1, "its positions are whole pixels");
}

// Only a refusal counts. A small body that crosses a wall is for no-tunneling to report.
void measure_min_size(EngineUnderTest& engine, Remarks& remarks) {
  const Limits& limits = engine.greeting().limits;
  for (const double size : {8.0, 4.0, 2.0, 1.0, 0.5, 0.25}) {
    if (size < std::max(limits.min_size.value_or(0), limits.grid.value_or(0))) return;
    Scenario scenario = engine.flight();
    scenario.bodies[0].box.size = {size, size};
    try {
      engine.run_anyway(scenario);
    } catch (const EngineFault&) {
      return suggest_limit(remarks, "min_size", 2 * size, fmt::format("it gives no trace for a body of {} px", size));
    }
  }
}

}  // namespace

void examine_tolerance(EngineUnderTest& engine, Remarks& remarks) {
  const Scenario flight = uneven_flight(engine);
  const double stray = stray_along_x(flight, engine.run(flight));
  const double at_wall = error_at_wall(engine);
  const double worst = std::max(stray, at_wall);
  if (worst <= engine.greeting().tolerance) return;
  remarks.push_back({Severity::Suggestion, "tolerance",
                     fmt::format(R"(a slow body {} by {:.3g} px. If that is by design, declare "tolerance": {:.3g})",
                                 stray > at_wall ? "strays from free flight" : "misses the face of a wall", worst,
                                 round_up_plainly(1.5 * worst))});
}

void examine_limits(EngineUnderTest& engine, Remarks& remarks) {
  for (const auto measure :
       {measure_max_speed, measure_min_speed, measure_grid, measure_min_size, measure_max_coordinate}) {
    try {
      measure(engine, remarks);
    } catch (const EngineFault& fault) {
      remarks.push_back({Severity::Doubt, "limits",
                         fmt::format(R"(an extreme case got no trace; declare "limits": {})", fault.what())});
    } catch (const Mistaken& mistake) {
      remarks.push_back({Severity::Doubt, "limits", fmt::format("in an extreme case, {}", mistake.what())});
    }
  }
}

}  // namespace tickcheck::doctor
