// Units, origin and direction: whether the adapter means by a number what we do.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/doctor/examinations.hpp"
#include "model/rect.hpp"

namespace tickcheck::doctor {
namespace {

constexpr std::string_view y_advice = "y points up in it. In scenarios and traces y points down: flip it both ways";
constexpr std::string_view corner_advice = "A box is [x, y, width, height], and a position is its top-left corner";

bool is_near(Vec2 a, Vec2 b, Vec2 slack) { return std::abs(a.x - b.x) <= slack.x && std::abs(a.y - b.y) <= slack.y; }
bool is_about(double ratio, double wanted) { return std::abs(ratio / wanted - 1) < 0.1; }

std::string scale_advice(double ratio) {
  return fmt::format("that is {:.4g} times too {}, as if metres and pixels were mixed up. Convert to pixels both ways",
                     ratio < 1 ? 1 / ratio : ratio, ratio < 1 ? "small" : "large");
}

[[noreturn]] void blame_position(const Box& box, Vec2 found, Vec2 slack) {
  const Vec2 wanted = box.position;
  const auto mistake = [&](const char* kind, std::string_view cause) {
    return Mistaken(kind, fmt::format("a body of size {} at {} is reported at {}: {}", show(box.size), show(wanted),
                                      show(found), cause));
  };
  if (is_near(found, wanted + box.size * 0.5, slack)) {
    throw mistake("centre", fmt::format("that is its centre. {}", corner_advice));
  }
  if (is_near(found, wanted - box.size * 0.5, slack)) {
    throw mistake("centre", fmt::format("its corner was taken for its centre. {}", corner_advice));
  }
  if (std::abs(found.x - wanted.x) <= slack.x) throw mistake("y-up", fmt::format("it seems that {}", y_advice));
  const double ratio = found.x / wanted.x;
  if (ratio > 0 && is_about(std::abs(found.y) / wanted.y, ratio)) throw mistake("units", scale_advice(ratio));
  throw mistake("position", fmt::format("the origin or the units differ. {}, in pixels", corner_advice));
}

[[noreturn]] void blame_speed(double ratio, double tick_hz) {
  const auto mistake = [&](const char* kind, std::string_view cause) {
    return Mistaken(kind, fmt::format("a body in free flight goes {:.4g} times as far as it should: {}", ratio, cause));
  };
  if (ratio <= 0)
    throw mistake("velocity", "give each body its `velocity`, step the world, and copy the positions in each tick");
  if (is_about(ratio, tick_hz)) throw mistake("units", "velocities are in pixels a second, not pixels a tick");
  if (is_about(ratio, 1000) || is_about(ratio, 0.001)) throw mistake("units", "seconds and milliseconds are mixed up");
  if (ratio > 0.3 && ratio < 3) {
    throw mistake(
        "units",
        R"(a step must last 1 / tick_hz seconds. If the engine has a rate of its own, declare "fixed": {"tick_hz": ...})");
  }
  throw mistake("units", scale_advice(ratio));
}

void examine_reported_velocity(const EngineUnderTest& engine, const Scenario& scenario, const Trace& trace) {
  const BodyState* state = find_state(trace, 1);
  if (!state->velocity) return;
  const Vec2 given = scenario.bodies[0].velocity;
  const Vec2 found = *state->velocity;
  const Vec2 slack = absolute(given) * 0.25 + absolute(scenario.gravity) * (1 / scenario.tick_hz);
  // What braking has left of it shows in the next step.
  const Vec2 next = (position_at(trace, 2) - position_at(trace, 1)) * scenario.tick_hz;
  if (is_near(found, given, slack) ||
      (engine.greeting().damping && Rect::spanning(given, next).grown(slack).depth_of(found) >= 0))
    return;
  const std::string seen = fmt::format("a velocity of {} is reported as {}", show(given), show(found));
  if (is_about(found.x, given.x)) throw Mistaken("y-up", fmt::format("{}: {}", seen, y_advice));
  throw Mistaken("units", seen + ": report it in pixels a second, not in metres or by the tick, or leave it out");
}

// Gravity that the scenario did not ask for speeds a body up. Any other stray is left to the later examinations.
void examine_own_gravity(const EngineUnderTest& engine, const Scenario& scenario, const Trace& trace) {
  const Vec2 stray = last_position(trace) - free_position(scenario, scenario.ticks);
  if (is_near(stray, {}, engine.slack(scenario, scenario.ticks) * 2)) return;
  if (scenario.gravity != Vec2{} && begins_to_fall_rightly(scenario, trace)) return;
  const Vec2 pull =
      (last_position(trace) - position_at(trace, 1)) * (2 * std::pow(scenario.tick_hz / scenario.ticks, 2));
  const std::string seen =
      fmt::format("under a gravity of {}, a body falls at about {} px/s^2", show(scenario.gravity), show(pull));
  if (pull.y * scenario.gravity.y < 0) throw Mistaken("y-up", fmt::format("{}: {}", seen, y_advice));
  throw Mistaken(
      "gravity",
      seen + R"(. Pass on the scenario's gravity, or declare the engine's own as "fixed": {"gravity": [x, y]})");
}

// Many a game caps its speed at less than that of the doctor's scenarios, which must then be made slower.
void adopt_low_speed_cap(EngineUnderTest& engine, Remarks& remarks) {
  Scenario scenario = engine.flight();
  const auto speed_reached = [&] {
    const std::vector<double> steps = steps_along(0, scenario, engine.run(scenario));
    return slows_down(steps) ? 0 : std::reduce(steps.begin(), steps.end()) * scenario.tick_hz / scenario.ticks;
  };
  const double given = engine.speed();
  const double reached = speed_reached();
  if (reached < 0.1 * given || reached > 0.9 * given || reached < 4 * engine.greeting().limits.min_speed.value_or(0))
    return;
  scenario.bodies[0].velocity.x = 0.8 * reached;
  if (!is_about(speed_reached(), 0.8 * reached)) return;
  suggest_limit(engine, remarks, &Limits::max_speed, "max_speed", std::round(reached),
                fmt::format("a body given {:.6g} px/s goes at {:.6g}", given, reached));
}

// The share of its way that a body goes in free flight, or in its first step if it is braked.
double share_of_way(EngineUnderTest& engine, Remarks& remarks, const Scenario& scenario, const Trace& trace,
                    Vec2 went) {
  const double step = scenario.bodies[0].velocity.x / scenario.tick_hz;
  const std::vector<double> steps = steps_along(0, scenario, trace);
  const bool brakes = (scenario.gravity.x == 0 && slows_down(steps)) ||
                      (scenario.gravity == Vec2{} && slows_down(steps_along(1, scenario, trace)));
  if (!brakes) return went.x / (step * scenario.ticks);
  // It may be braked before its first step, too.
  if (steps[0] < 0.3 * step || steps[0] > 1.1 * step + engine.unit()) return steps[0] / step;
  suggest_damping(
      engine, remarks,
      fmt::format("a body in free flight slows down by itself, from {:.4g} to {:.4g} px/s in {:.2g} s",
                  scenario.bodies[0].velocity.x, steps.back() * scenario.tick_hz, scenario.ticks / scenario.tick_hz));
  return 1;
}

// An engine may stop a body a step early, or turn it round within a step.
double stopping_slack(const EngineUnderTest& engine, const Scenario& scenario) {
  return engine.slack(scenario, 1).x + 2 * engine.speed() / scenario.tick_hz;
}

void examine_wall_ahead(EngineUnderTest& engine, const Scenario& scenario) {
  const double depth = deepest_penetration(scenario, engine.run(scenario));
  const double slack = stopping_slack(engine, scenario);
  if (std::abs(depth) <= slack) return;
  const double width = scenario.bodies[0].box.size.x;
  const double wall_width = scenario.bodies[1].box.size.x;
  const std::string seen =
      fmt::format("a slow body gets {:.4g} px {} a thick wall", std::abs(depth), depth > 0 ? "into" : "short of");
  if (std::abs(depth - (width - wall_width) / 2) <= slack) {
    throw Mistaken("centre", fmt::format("{}: corners are taken for centres. {}", seen, corner_advice));
  }
  if (depth > 0) throw Mistaken("walls", seen + ": create the static bodies, at their full size in pixels");
  throw Mistaken("size",
                 fmt::format("{}: the boxes are too large. Were sizes taken for half-sizes, or pixels for metres? {}",
                             seen, corner_advice));
}

// An engine whose y points up holds a box by its bottom-left corner, which shows only when boxes meet along y.
void examine_floor(EngineUnderTest& engine, Scenario scenario) {
  for (Body& body : scenario.bodies) {
    for (Vec2* each : {&body.box.position, &body.box.size, &body.velocity}) std::swap(each->x, each->y);
  }
  const Trace trace = engine.run(scenario);
  double lowest = position_at(trace, 1).y;
  for (int tick = 2; tick <= scenario.ticks; ++tick) lowest = std::max(lowest, position_at(trace, tick).y);
  const double depth = lowest + scenario.bodies[0].box.size.y - scenario.bodies[1].box.position.y;
  if (std::abs(depth) <= stopping_slack(engine, scenario)) return;
  throw Mistaken("y-up",
                 fmt::format("a slow body stops {:.4g} px from the top of a floor, though a wall stops it rightly. If "
                             "y points up in the engine, flip whole boxes: the top-left corner becomes the bottom-left",
                             std::abs(depth)));
}

}  // namespace

bool begins_to_fall_rightly(const Scenario& scenario, const Trace& trace) {
  const auto is_gravity = [&](Vec2 pull) { return length(pull - scenario.gravity) < 0.25 * length(scenario.gravity); };
  const Vec2 bend = position_at(trace, 3) - position_at(trace, 2) * 2 + position_at(trace, 1);
  if (is_gravity(bend * (scenario.tick_hz * scenario.tick_hz))) return true;
  // Whole pixels are too coarse to show it so soon.
  const std::optional<Vec2> first = find_state(trace, 1)->velocity;
  const std::optional<Vec2> second = find_state(trace, 2)->velocity;
  return first && second && is_gravity((*second - *first) * scenario.tick_hz) &&
         bend == Vec2{std::round(bend.x), std::round(bend.y)} &&
         (last_position(trace).y - position_at(trace, 1).y) * scenario.gravity.y > 0;
}

double deepest_penetration(const Scenario& approach, const Trace& trace) {
  double furthest = position_at(trace, 1).x;
  for (int tick = 2; tick <= approach.ticks; ++tick) furthest = std::max(furthest, position_at(trace, tick).x);
  return furthest + approach.bodies[0].box.size.x - approach.bodies[1].box.position.x;
}

void examine_positions(EngineUnderTest& engine, Remarks& /*remarks*/) {
  Scenario scenario = engine.rest();
  if (const auto ticks = engine.ticks_of_free_fall()) scenario.ticks = std::max(*ticks, 4);
  const Trace trace = engine.ticks_of_free_fall() ? engine.run_anyway(scenario) : engine.run(scenario);
  const Box& box = scenario.bodies[0].box;
  const Vec2 slack = engine.slack(scenario, 1) * 2;
  if (!is_near(position_at(trace, 1), box.position, slack)) blame_position(box, position_at(trace, 1), slack);
  examine_own_gravity(engine, scenario, trace);
}

void examine_velocities(EngineUnderTest& engine, Remarks& remarks) {
  if (engine.rest().gravity.x == 0) adopt_low_speed_cap(engine, remarks);
  Scenario scenario = engine.flight();
  const Trace still = engine.run(engine.rest());
  Vec2& velocity = scenario.bodies[0].velocity;
  velocity.y = velocity.x / 2;
  const Trace trace = engine.run(scenario);
  const Vec2 went = last_position(trace) - last_position(still);
  const double step = velocity.x / scenario.tick_hz;
  if (position_at(trace, 1) == last_position(trace) && went.x > 2 * step) {
    throw Mistaken("trace",
                   "every tick shows the same position: record a copy of it, not the object that goes on moving");
  }
  const double share = share_of_way(engine, remarks, scenario, trace, went);
  if (!is_about(share, 1)) blame_speed(share, scenario.tick_hz);
  if (went.y < -engine.unit())
    throw Mistaken("y-up",
                   fmt::format("a body with velocity {} moves by {}: {}", show(velocity), show(went), y_advice));
  if (step >= 2 * engine.unit() && position_at(trace, 1).x == position_at(still, 1).x) {
    throw Mistaken("trace", "a body has not moved in tick 1: record each tick after its step, not before");
  }
  examine_reported_velocity(engine, scenario, trace);
  if (engine.greeting().damping) offset_braking(engine);
}

void examine_walls(EngineUnderTest& engine, Remarks& /*remarks*/) {
  const Scenario scenario = engine.approach();
  examine_wall_ahead(engine, scenario);
  if (scenario.gravity == Vec2{}) examine_floor(engine, scenario);
}

}  // namespace tickcheck::doctor
