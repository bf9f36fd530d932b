#include "app/doctor/engine_under_test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/fit.hpp"
#include "model/rect.hpp"
#include "model/validate.hpp"
#include "runner/soundness.hpp"

namespace tickcheck::doctor {
namespace {

constexpr double scene_travel = 60;  // units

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

Trace EngineUnderTest::run(const Scenario& scenario) {
  if (const auto why = misfit(scenario, greeting_)) throw NotTried(*why);
  if (!stays_within_limits(scenario, greeting_)) throw NotTried("the scene does not fit within its limits");
  return run_anyway(scenario);
}

Trace EngineUnderTest::run_anyway(const Scenario& scenario) {
  if (!is_valid(scenario)) throw NotTried("no scene fits its limits");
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
  scenario.bodies = {{.id = mover_id, .box = {Vec2{40, 70} * unit_, Vec2{16, 24} * unit_}}};
  scenario.ticks = static_cast<int>(std::clamp(std::ceil(scene_travel * unit_ / speed_ * scenario.tick_hz), 8.0, 1e4));
  return scenario;
}

Scenario EngineUnderTest::flight() const {
  Scenario scenario = rest();
  scenario.bodies[0].velocity = {speed_, 0};
  return scenario;
}

Scenario EngineUnderTest::approach() const {
  Scenario scenario = flight();
  if (scenario.gravity.x != 0) throw NotTried("its fixed gravity pulls sideways");
  scenario.bodies[0].velocity.x *= 0.937;  // so that no step ends exactly at the wall
  const double fall = free_position(scenario, scenario.ticks).y - scenario.bodies[0].box.position.y;
  const double extra_height = round_up_to_grid(1.25 * std::abs(fall), greeting_.limits);
  // It begins just above the body, so that the two still meet if another point is taken for the top-left corner.
  const Box wall{{86 * unit_, 66 * unit_ - (fall < 0 ? extra_height : 0)}, {48 * unit_, 100 * unit_ + extra_height}};
  scenario.bodies.push_back({.id = other_id, .kind = Kind::Static, .box = wall});
  return scenario;
}

Scenario EngineUnderTest::meeting() const {
  Scenario scenario = flight();
  scenario.bodies.push_back(
      {.id = other_id, .box = {Vec2{86, 70} * unit_, Vec2{16, 24} * unit_}, .velocity = {-speed_ / 2, 0}});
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
