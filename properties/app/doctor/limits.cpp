// The limits that the greeting should declare, so that `check` sends only what the engine is built for.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "app/doctor/examinations.hpp"
#include "model/rect.hpp"

namespace tickcheck::doctor {
namespace {

// The share of its way that a body with this speed goes. Nothing, if the engine gives out.
std::optional<double> share_flown(EngineUnderTest& engine, double speed, int ticks) {
  Scenario scenario = engine.uneven_flight();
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
  // Braking may take a share even of the first step.
  const double usual =
      engine.greeting().damping ? std::min(1.0, share_flown(engine, engine.speed(), 1).value_or(1)) : 1;
  for (double good = engine.speed(); good < most;) {
    const double speed = std::min(good * 4, most);
    const std::optional<double> share = share_flown(engine, speed, 1);
    if (!share) {
      return suggest_limit(engine, remarks, &Limits::max_speed, "max_speed", good,
                           fmt::format("it gives no trace at {:.6g} px/s", speed));
    }
    if (*share < 0.9 * usual) {
      return suggest_limit(engine, remarks, &Limits::max_speed, "max_speed",
                           std::round(std::max(good * usual, *share * speed)),
                           fmt::format("a body given {:.6g} px/s goes at {:.6g}", speed, *share * speed));
    }
    good = speed;
  }
}

// The speed at which a fall stops gaining all at once, if it does so under `top`. Under damping a fall nears a speed
// too, but gradually, and that speed changes with the gravity.
std::optional<double> terminal_velocity(EngineUnderTest& engine, Scenario scenario, double top) {
  const double gravity = scenario.gravity.y;
  const int quarter = static_cast<int>(std::clamp(std::ceil(top / gravity * scenario.tick_hz / 2), 2.0, 2500.0));
  scenario.ticks = 4 * quarter;
  const Trace trace = engine.run_anyway(scenario);
  const auto fallen = [&](int quarters) {
    return position_at(trace, quarters * quarter).y - scenario.bodies[0].box.position.y;
  };
  const double last = fallen(4) - fallen(3);
  if (last <= engine.unit() || std::abs(last - (fallen(3) - fallen(2))) > 0.01 * last + engine.unit())
    return std::nullopt;
  const double speed = last * scenario.tick_hz / quarter;
  // How far it is behind a body that had that speed all along. Linear damping would make it twice what a cap does.
  const double behind = 4 * last - fallen(4);
  if (behind > 0.75 * speed * speed / gravity + speed / scenario.tick_hz) return std::nullopt;
  const double reported = find_state(trace, scenario.ticks)->velocity.value_or(Vec2{}).y;
  return std::round(std::abs(reported / speed - 1) < 0.05 && last == std::round(last) ? reported : speed);
}

void measure_max_fall_speed(EngineUnderTest& engine, Remarks& remarks) {
  const Greeting& greeting = engine.greeting();
  const Limits& limits = greeting.limits;
  Scenario scenario = engine.rest();
  if (greeting.has(Feature::Gravity) && !greeting.fixed.gravity) scenario.gravity.y = 1000;
  if (scenario.gravity.x != 0 || scenario.gravity.y <= 0) return;
  const double room = std::sqrt(scenario.gravity.y * limits.max_coordinate.value_or(1e6) / 2.5);
  const double most = limits.max_speed.value_or(1e6);
  std::optional<double> speed;
  try {
    speed = terminal_velocity(engine, scenario, std::min({1.05 * most, room, 4000.0}));
  } catch (const EngineFault&) {
    return;  // the fall went past max_speed, where the engine promises nothing
  }
  if (!speed || *speed > 1.01 * most || *speed >= 0.99 * limits.max_fall_speed.value_or(1e9)) return;
  // A cap that holds sideways too is max_speed itself.
  if (*speed >= 0.95 * most && share_flown(engine, 1.5 * *speed, 1).value_or(0) < 0.8) return;
  suggest_limit(engine, remarks, &Limits::max_fall_speed, "max_fall_speed", *speed,
                fmt::format("a body falls no faster than {} px/s", *speed));
}

void measure_min_speed(EngineUnderTest& engine, Remarks& remarks) {
  const Limits& limits = engine.greeting().limits;
  const Scenario usual = engine.rest();
  // Under gravity a longer run would pass other limits, and a body on a grid need not show so short a way.
  if (usual.gravity != Vec2{} || limits.grid || engine.greeting().damping) return;
  for (const double speed : {32.0, 16.0, 8.0, 4.0, 2.0, 1.0, 0.5}) {
    if (speed < limits.min_speed.value_or(0) || speed > engine.speed()) continue;
    const int ticks = static_cast<int>(std::min(usual.tick_hz * std::max(2.0, 4 / speed), 1e4));
    if (share_flown(engine, speed, ticks).value_or(1) < 0.6) {
      return suggest_limit(engine, remarks, &Limits::min_speed, "min_speed", 2 * speed,
                           fmt::format("a body at {} px/s stops by itself", speed));
    }
  }
}

void measure_max_coordinate(EngineUnderTest& engine, Remarks& remarks) {
  const Greeting& greeting = engine.greeting();
  const Scenario near = engine.uneven_flight();
  const Trace usual = engine.run_anyway(near);
  const double allowed = std::max(greeting.tolerance, greeting.damping ? 0 : 2 * stray_along_x(near, usual));
  for (const double distance : {1e3, 1e4, 1e5, 9e5}) {
    Scenario far = near;
    far.bodies[0].box.position.x = std::round(distance / engine.unit()) * engine.unit();
    if (free_position(far, far.ticks).x + far.bodies[0].box.size.x > greeting.limits.max_coordinate.value_or(1e6))
      return;
    const Trace trace = engine.run_anyway(far);
    const double shift = far.bodies[0].box.position.x - near.bodies[0].box.position.x;
    double stray = 0;
    for (int tick = 1; tick <= far.ticks; ++tick) {
      stray = std::max(stray, std::abs(position_at(trace, tick).x - shift - position_at(usual, tick).x));
    }
    if (stray <= allowed) continue;
    return suggest_limit(engine, remarks, &Limits::max_coordinate, "max_coordinate", std::max(distance / 10, 500.0),
                         fmt::format("{:.6g} px from the origin, free flight strays by {:.2g} px", distance, stray));
  }
}

void measure_grid(EngineUnderTest& engine, Remarks& remarks) {
  if (engine.greeting().limits.grid) return;
  Scenario scenario = engine.uneven_flight();
  scenario.bodies[0].box.position.x += 0.3;
  const Trace trace = engine.run_coasting(scenario);
  for (int tick = 1; tick <= scenario.ticks; ++tick) {
    if (std::remainder(position_at(trace, tick).x, 1) != 0) return;
  }
  suggest_limit(engine, remarks, &Limits::grid, "grid", 1, "its positions are whole pixels");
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
      return suggest_limit(engine, remarks, &Limits::min_size, "min_size", 2 * size,
                           fmt::format("it gives no trace for a body of {} px", size));
    }
  }
}

}  // namespace

void suggest_limit(EngineUnderTest& engine, Remarks& remarks, std::optional<double> Limits::* limit, const char* key,
                   double value, std::string_view seen) {
  engine.amend([&](Greeting& greeting) { greeting.limits.*limit = value; });
  remarks.push_back(suggestion(key, seen, fmt::format(R"("limits": {{"{}": {:.6g}}})", key, value)));
}

void examine_limits(EngineUnderTest& engine, Remarks& remarks) {
  for (const auto measure : {measure_max_speed, measure_max_fall_speed, measure_min_speed, measure_grid,
                             measure_min_size, measure_max_coordinate}) {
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
