#include "app/doctor/engine_under_test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "model/fit.hpp"
#include "model/rect.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"
#include "runner/soundness.hpp"

namespace tickcheck::doctor {
namespace {

constexpr double usual_travel = 60;  // units

double round_up_to_grid(double length, const Limits& limits) {
  const double grid = limits.grid.value_or(1);
  return std::ceil(length / grid) * grid;
}

double unit_for(const Greeting& engine) {
  return round_up_to_grid(std::max({1.0, engine.limits.min_size.value_or(0) / 16, engine.tolerance / 2}),
                          engine.limits);
}

// Two units a tick, which no collision method can miss.
double speed_for(const Greeting& engine, double unit) {
  const double gentle = 2 * unit * engine.fixed.tick_hz.value_or(Scenario().tick_hz);
  const double brisk = std::max(gentle, 4 * engine.limits.min_speed.value_or(0));
  return std::min(brisk, engine.limits.max_speed.value_or(3 * brisk) / 3);
}

// To each dynamic body, each time that many ticks have passed.
void add_impulses(Scenario& scenario, int ticks, const std::function<Vec2(const Body&)>& impulse_for) {
  for (const Body& body : scenario.bodies) {
    const Vec2 impulse = impulse_for(body);
    if (body.kind != Kind::Dynamic || impulse == Vec2{}) continue;
    for (int tick = ticks + 1, last = last_tick(scenario); tick <= last; tick += ticks) {
      scenario.inputs.push_back({.tick = tick, .id = body.id, .action = Action::Impulse, .value = impulse});
    }
  }
}

}  // namespace

EngineUnderTest::EngineUnderTest(const std::function<std::unique_ptr<Engine>()>& make)
    : make_(make),
      engine_(make()),
      greeting_(engine_->greeting()),
      unit_(unit_for(greeting_)),
      speed_(speed_for(greeting_, unit_)) {}

void EngineUnderTest::restart() {
  engine_.reset();
  engine_ = make_();
}

void EngineUnderTest::amend(const std::function<void(Greeting&)>& change) {
  change(greeting_);
  unit_ = unit_for(greeting_);
  speed_ = speed_for(greeting_, unit_);
}

std::optional<int> EngineUnderTest::ticks_of_free_fall() const {
  const Scenario usual = rest();
  const double gain = length(usual.gravity) / usual.tick_hz;
  const std::optional<double> most = greeting_.limits.max_speed;
  if (!most || gain * usual.ticks < 0.7 * *most || greeting_.clock == ClockKind::Variable) return std::nullopt;
  return std::max(1, static_cast<int>(*most / 3 / gain));
}

Trace EngineUnderTest::run(const Scenario& scenario) {
  if (!thrust_) throw NotTried("it brakes a body too hard for impulses to keep it going");
  require_fit(scenario);
  Scenario driven = scenario;
  // The thrust was measured at the usual tick rate.
  const Vec2 thrust = *thrust_ * (rest().tick_hz / scenario.tick_hz / speed_);
  add_impulses(driven, 1,
               [&](const Body& body) { return Vec2{thrust.x * body.velocity.x, thrust.y * body.velocity.y}; });
  return run_held_up(std::move(driven));
}

Trace EngineUnderTest::run_coasting(const Scenario& scenario) {
  require_fit(scenario);
  return run_held_up(scenario);
}

void EngineUnderTest::require_fit(Scenario scenario) const {
  if (const auto why = misfit(scenario, greeting_)) throw NotTried(*why);
  if (const auto ticks = ticks_of_free_fall()) {
    // A fall that is stopped again and again is no faster than one under this weaker gravity.
    const double seconds = *ticks / rest().tick_hz;
    scenario.gravity = scenario.gravity * std::min(1.0, seconds / longest_run_seconds(scenario, greeting_));
  }
  if (!stays_within_limits(scenario, greeting_)) throw NotTried("the scenario does not fit within its limits");
}

Trace EngineUnderTest::run_held_up(Scenario scenario) {
  if (const auto ticks = ticks_of_free_fall()) {
    add_impulses(scenario, *ticks, [&](const Body&) { return scenario.gravity * (-*ticks / scenario.tick_hz); });
  }
  return run_anyway(scenario);
}

void EngineUnderTest::hold_velocity(Scenario& scenario, Vec2 velocity) const {
  scenario.bodies[0].velocity = velocity;
  for (int tick = 2; tick <= scenario.ticks && greeting_.clock != ClockKind::Variable; ++tick) {
    scenario.inputs.push_back({.tick = tick, .id = mover_id, .action = Action::Velocity, .value = velocity});
  }
}

Trace EngineUnderTest::run_anyway(const Scenario& scenario) {
  if (!is_valid(scenario)) throw NotTried("no scenario fits its limits");
  Run run{scenario, {}};
  try {
    run.trace = engine_->run(scenario);
  } catch (const EngineUnusable&) {
    throw;
  } catch (const EngineFault&) {
    throw;
  } catch (const std::exception& error) {
    throw EngineFault(EngineFault::Cause::Error, error.what());
  }
  try {
    require_fitting_lengths(run);
  } catch (const EngineUnusable& error) {
    throw Mistaken("trace", error.what());
  }
  return std::move(run.trace);
}

Vec2 EngineUnderTest::slack(const Scenario& scenario, int tick) const {
  const double least = greeting_.tolerance + unit_;
  return Vec2{least, least} + absolute(scenario.gravity) * (tick / scenario.tick_hz / scenario.tick_hz);
}

Scenario EngineUnderTest::rest() const {
  const FixedSettings& fixed = greeting_.fixed;
  Scenario scenario;
  scenario.tick_hz = fixed.tick_hz.value_or(scenario.tick_hz);
  scenario.max_frame_ms = fixed.max_frame_ms.value_or(scenario.max_frame_ms);
  scenario.gravity = fixed.gravity.value_or(Vec2{});
  Vec2 size = Vec2{16, 24} * unit_;
  if (const auto most = greeting_.limits.max_size) {
    const double grid = greeting_.limits.grid.value_or(1.0 / 256);
    const double side = std::floor(*most / grid) * grid;
    size = least(size, {side, side});
  }
  scenario.bodies = {{.id = mover_id, .box = {Vec2{56, 94} * unit_ - size, size}}};
  scenario.ticks = static_cast<int>(std::clamp(std::ceil(usual_travel * unit_ / speed_ * scenario.tick_hz), 8.0, 1e4));
  return scenario;
}

Scenario EngineUnderTest::flight() const {
  Scenario scenario = rest();
  scenario.bodies[0].velocity = {speed_, 0};
  return scenario;
}

Scenario EngineUnderTest::uneven_flight() const {
  Scenario scenario = flight();
  if (scenario.gravity.x != 0) throw NotTried("its fixed gravity pulls sideways");
  scenario.bodies[0].velocity.x *= 0.937;
  return scenario;
}

std::optional<Scenario> EngineUnderTest::on_floor() const {
  Scenario scenario = rest();
  // Weak, so that an engine that sinks by a tick's fall does not seem to need a wide tolerance.
  if (greeting_.has(Feature::Gravity) && !greeting_.fixed.gravity) scenario.gravity.y = 2 * speed_;
  if (scenario.gravity.x != 0 || scenario.gravity.y <= 0) return std::nullopt;
  scenario.bodies.push_back(
      {.id = other_id, .kind = Kind::Static, .box = {Vec2{8, 94} * unit_, Vec2{200, 48} * unit_}});
  return scenario;
}

Scenario EngineUnderTest::approach() const {
  Scenario scenario = uneven_flight();  // so that no step ends exactly at the wall
  const double fall = free_position(scenario, scenario.ticks).y - scenario.bodies[0].box.position.y;
  const double extra_height = round_up_to_grid(1.25 * std::abs(fall), greeting_.limits);
  // It begins just above the body, so that the two still meet if another point is taken for the top-left corner.
  const Box wall{{86 * unit_, 66 * unit_ - (fall < 0 ? extra_height : 0)}, {48 * unit_, 100 * unit_ + extra_height}};
  scenario.bodies.push_back({.id = other_id, .kind = Kind::Static, .box = wall});
  return scenario;
}

Scenario EngineUnderTest::meeting() const {
  Scenario scenario = flight();
  const Box box{{86 * unit_, scenario.bodies[0].box.position.y}, scenario.bodies[0].box.size};
  scenario.bodies.push_back({.id = other_id, .box = box, .velocity = {-speed_ / 2, 0}});
  return scenario;
}

Scenario EngineUnderTest::framed(Scenario scenario) const {
  const double frame_hz = std::ceil(std::max(scenario.tick_hz, 1000 / scenario.max_frame_ms));
  const double frames = std::min(std::ceil(scenario.ticks * frame_hz / scenario.tick_hz), 1e4);
  scenario.frames_ms.emplace(static_cast<std::size_t>(frames), 1000 / frame_hz);
  scenario.ticks = 0;
  return scenario;
}

const BodyState* find_state(const Trace& trace, int tick, BodyId id) {
  if (tick < 1 || tick > std::ssize(trace.ticks)) return nullptr;
  const std::vector<BodyState>& bodies = trace.ticks[tick - 1].bodies;
  const auto state = std::ranges::find(bodies, id, &BodyState::id);
  return state == bodies.end() ? nullptr : &*state;
}

Vec2 position_at(const Trace& trace, int tick, BodyId id) {
  const BodyState* state = find_state(trace, tick, id);
  if (state == nullptr) {
    throw Mistaken("trace", fmt::format("body {} is not listed in tick {}. List every living body that is not static, "
                                        "by the id that the scenario gave it",
                                        id, tick));
  }
  if (!std::isfinite(state->position.x + state->position.y)) {
    throw Mistaken("trace", fmt::format("the position of body {} is not a finite number in tick {}", id, tick));
  }
  return state->position;
}

Vec2 last_position(const Trace& trace, BodyId id) {
  return position_at(trace, static_cast<int>(trace.ticks.size()), id);
}

Vec2 free_position(const Scenario& scenario, int tick) {
  const Body& body = scenario.bodies.front();
  const double seconds = tick / scenario.tick_hz;
  return body.box.position + body.velocity * seconds + scenario.gravity * (seconds * seconds / 2);
}

double stray_along_x(const Scenario& scenario, const Trace& trace) {
  double most = 0;
  for (int tick = 1; tick <= scenario.ticks; ++tick) {
    most = std::max(most, std::abs(position_at(trace, tick).x - free_position(scenario, tick).x));
  }
  return most;
}

std::vector<double> steps_along(int axis, const Scenario& scenario, const Trace& trace) {
  std::vector<double> steps;
  double before = scenario.bodies[0].box.position[axis];
  for (int tick = 1; tick <= scenario.ticks; ++tick) {
    const double now = position_at(trace, tick)[axis];
    steps.push_back(now - std::exchange(before, now));
  }
  return steps;
}

double distance_between(const Trace& a, const Trace& b) {
  constexpr double unlike = std::numeric_limits<double>::infinity();
  if (a.ticks.size() != b.ticks.size()) return unlike;
  double most = 0;
  for (int tick = 1; tick <= std::ssize(a.ticks); ++tick) {
    if (a.ticks[tick - 1].bodies.size() != b.ticks[tick - 1].bodies.size()) return unlike;
    for (const BodyState& ours : a.ticks[tick - 1].bodies) {
      const BodyState* theirs = find_state(b, tick, ours.id);
      if (theirs == nullptr) return unlike;
      most = std::max(most, largest_part(ours.position - theirs->position));
    }
  }
  return most;
}

std::string show(Vec2 value) { return fmt::format("[{:.5g}, {:.5g}]", value.x, value.y); }

}  // namespace tickcheck::doctor
