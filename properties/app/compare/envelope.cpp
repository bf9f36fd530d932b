#include "app/compare/envelope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "model/fit.hpp"
#include "model/validate.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck {
namespace {

constexpr int shot_ticks = 8;  // it arrives in the second, and may take some more to be pushed out of the far side
constexpr double speed_ratio = 1.5;
constexpr double speed_precision = 0.01;

double up_to_grid(double value, const Greeting& engine) {
  const double grid = engine.limits.grid.value_or(0);
  return grid > 0 ? std::ceil(value / grid) * grid : value;
}

// A square body that flies straight at the middle of a wall. The wall's near face is at 0 on the axis of flight.
struct Shot {
  Scenario scenario;
  int axis = 0;
  double sign = 1;

  double deepest_sinking(const Trace& trace) const {
    double deepest = 0;
    for (const Tick& tick : trace.ticks) {
      if (tick.bodies.empty()) continue;
      const double at = tick.bodies.front().position[axis];
      deepest = std::max(deepest, sign > 0 ? at + scenario.bodies.back().box.size[axis] : -at);
    }
    return deepest;
  }

  bool ends_past_middle(const Trace& trace) const {
    if (trace.ticks.empty() || trace.ticks.back().bodies.empty()) return true;
    const Box& wall = scenario.bodies.front().box;
    const double centre = trace.ticks.back().bodies.front().position[axis] + scenario.bodies.back().box.size[axis] / 2;
    return sign * centre > wall.size[axis] / 2;
  }
};

// The shots go in each direction in turn, and each arrives at another moment of a tick.
Shot aim_shot(const Envelope& envelope, double thickness, double speed, int number) {
  const Greeting& engine = envelope.engine;
  Shot shot{.scenario = {.tick_hz = envelope.tick_hz, .ticks = shot_ticks}, .sign = number % 2 == 0 ? 1.0 : -1.0};
  shot.scenario.gravity = engine.fixed.gravity.value_or(Vec2{});
  shot.scenario.max_frame_ms = engine.fixed.max_frame_ms.value_or(shot.scenario.max_frame_ms);
  // Along a gravity that cannot be switched off, it would arrive at another speed.
  shot.axis = number / 2 % 2;
  if (shot.scenario.gravity[shot.axis] != 0) shot.axis = 1 - shot.axis;
  const double size = envelope.body_size;
  const double fall = std::abs(shot.scenario.gravity[1 - shot.axis]) * std::pow(shot_ticks / envelope.tick_hz, 2);
  const double overhang = up_to_grid(4 * (size + thickness) + fall, engine);
  const double gap = up_to_grid(speed / envelope.tick_hz * (1 + 1.0 * number / envelope_shots), engine);
  Body wall{.id = 1, .kind = Kind::Static, .box = {{-overhang, -overhang}, Vec2{1, 1} * (2 * overhang + size)}};
  wall.box.position[shot.axis] = shot.sign > 0 ? 0 : -thickness;
  wall.box.size[shot.axis] = thickness;
  Body mover{.id = 2, .box = {{}, {size, size}}};
  mover.box.position[shot.axis] = shot.sign > 0 ? -gap - size : gap;
  mover.velocity[shot.axis] = shot.sign * speed;
  shot.scenario.bodies = {wall, mover};
  return shot;
}

std::optional<std::string> why_unfit(const Shot& shot, const Greeting& engine) {
  if (!is_valid(shot.scenario)) return "it is beyond what a scenario can hold";
  if (std::optional<std::string> why = misfit(shot.scenario, engine)) return why;
  if (!stays_within_limits(shot.scenario, engine)) return "a faster body would leave its limits";
  return std::nullopt;
}

double lowest_speed(const Greeting& engine) { return std::ceil(std::max(10.0, engine.limits.min_speed.value_or(0))); }

// What all the shots at one speed came to. Each is empty if nothing of the kind happened.
struct Volley {
  std::optional<std::string> unfit;
  std::optional<std::string> violation;
  std::optional<std::string> crossing;
  double deepest = 0;
};

class WallRange {
 public:
  WallRange(Engine& engine, const Envelope& envelope, const EnvelopeSettings& settings, double thickness)
      : engine_(engine), envelope_(envelope), settings_(settings), thickness_(thickness) {}

  EnvelopeRow measure() {
    EnvelopeRow row{thickness_, search(&Volley::violation), search(&Volley::crossing)};
    for (const auto& [speed, tried] : volleys_) {
      if (speed <= row.uncrossed.speed) row.deepest = std::max(row.deepest, tried.deepest);
    }
    if (exercised_) return row;
    throw EngineUnusable(
        fmt::format("within the limits of {}, no shot ran into a wall of {} px", envelope_.engine.name, thickness_));
  }

 private:
  using Fault = std::optional<std::string> Volley::*;

  // A fault may come and go as the speed rises, so it climbs to the first one, and only then halves the last stretch.
  SpeedBound search(Fault fault) {
    const auto holds = [&](double speed) { return !volley(speed).unfit && !(volley(speed).*fault); };
    double low = 0;
    double high = lowest_speed(envelope_.engine);
    for (; holds(high); high = std::min(std::ceil(high * speed_ratio), envelope_top_speed)) {
      low = high;
      if (low >= envelope_top_speed) return {low};
    }
    // The edge of the limits is found exactly, since it is a figure that the engine has named.
    while (low > 0 && high - low > (volley(high).unfit ? 1 : std::max(1.0, low * speed_precision))) {
      const double middle = std::floor((low + high) / 2);
      (holds(middle) ? low : high) = middle;
    }
    if (const std::optional<std::string>& unfit = volley(high).unfit) return {low, SpeedBarrier::EngineLimits, *unfit};
    return {low, SpeedBarrier::Tunneling, fmt::format("at {} px/s, {}", high, *(volley(high).*fault))};
  }

  const Volley& volley(double speed) {
    const auto [place, is_new] = volleys_.try_emplace(speed);
    if (is_new && settings_.on_progress) settings_.on_progress(thickness_, speed);
    Volley& volley = place->second;
    for (int number = 0; is_new && number < envelope_shots && !volley.unfit && !volley.crossing; ++number) {
      fire(aim_shot(envelope_, thickness_, speed, number), volley);
    }
    return volley;
  }

  void fire(const Shot& shot, Volley& volley) {
    volley.unfit = why_unfit(shot, envelope_.engine);
    if (volley.unfit) return;
    const Evaluation tried = evaluate(*find_property("no-tunneling"), engine_, envelope_.engine, shot.scenario);
    exercised_ = exercised_ || tried.judgement.exercised;
    const Trace& trace = tried.runs.front().trace;
    volley.deepest = std::max(volley.deepest, shot.deepest_sinking(trace));
    if (tried.failed() && !volley.violation) volley.violation = tried.violation().message;
    // A crossing counts whatever the tolerance is.
    if (shot.ends_past_middle(trace))
      volley.crossing = tried.failed() ? tried.violation().message : "body 2 ended past the middle of wall 1";
  }

  Engine& engine_;
  const Envelope& envelope_;
  const EnvelopeSettings& settings_;
  double thickness_;
  std::map<double, Volley> volleys_;
  bool exercised_ = false;
};

// 1 to 64 px, or from the least that the engine takes.
std::vector<double> usual_thicknesses(const Greeting& engine) {
  std::vector<double> thicknesses;
  for (int thickness = 1; thickness <= 64; thickness *= 2) {
    const double fitting = up_to_grid(std::max<double>(thickness, engine.limits.min_size.value_or(0)), engine);
    if (thicknesses.empty() || fitting > thicknesses.back()) thicknesses.push_back(fitting);
  }
  return thicknesses;
}

}  // namespace

Envelope measure_envelope(Engine& engine, const EnvelopeSettings& settings) {
  Envelope envelope{.engine = engine.greeting(), .options = engine.options()};
  const Greeting& greeting = envelope.engine;
  envelope.tick_hz = settings.tick_hz.value_or(greeting.fixed.tick_hz.value_or(Scenario().tick_hz));
  envelope.body_size =
      settings.body_size.value_or(up_to_grid(std::max(8.0, greeting.limits.min_size.value_or(0)), greeting));
  const std::vector<double> walls = settings.thicknesses.empty() ? usual_thicknesses(greeting) : settings.thicknesses;
  for (const double thickness : walls) {
    if (const auto why = why_unfit(aim_shot(envelope, thickness, lowest_speed(greeting), 0), greeting)) {
      throw InputError(
          fmt::format("{} cannot be sent a wall (body 1) of {} px and a mover (body 2) of {} px at {} Hz: {}",
                      greeting.name, thickness, envelope.body_size, envelope.tick_hz, *why));
    }
  }
  for (const double thickness : walls)
    envelope.rows.push_back(WallRange(engine, envelope, settings, thickness).measure());
  return envelope;
}

}  // namespace tickcheck
