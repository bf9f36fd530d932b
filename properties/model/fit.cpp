#include "model/fit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "model/edit.hpp"
#include "model/features.hpp"
#include "model/names.hpp"
#include "model/rect.hpp"
#include "model/rest.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"

namespace tickcheck {
namespace {

using Misfit = std::optional<std::string>;

Misfit settings_misfit(const Scenario& scenario, const FixedSettings& fixed) {
  if (fixed.tick_hz && *fixed.tick_hz != scenario.tick_hz) {
    return fmt::format("its tick_hz is fixed at {}", *fixed.tick_hz);
  }
  if (fixed.max_frame_ms && *fixed.max_frame_ms != scenario.max_frame_ms) {
    return fmt::format("its max_frame_ms is fixed at {}", *fixed.max_frame_ms);
  }
  if (fixed.gravity && *fixed.gravity != scenario.gravity) {
    return fmt::format("its gravity is fixed at [{}, {}]", fixed.gravity->x, fixed.gravity->y);
  }
  return std::nullopt;
}

bool is_on_grid(Vec2 value, double grid) {
  const auto whole = [&](double part) { return std::abs(std::remainder(part, grid)) <= grid * 1e-9; };
  return whole(value.x) && whole(value.y);
}

Misfit speed_misfit(BodyId id, Vec2 velocity, Vec2 gravity, const Limits& limits) {
  const double speed = length(velocity);
  if (limits.max_speed && speed > *limits.max_speed) {
    return fmt::format("body {} is given {} px/s, over its max_speed of {}", id, speed, *limits.max_speed);
  }
  if (limits.min_speed && speed > 0 && speed < *limits.min_speed) {
    return fmt::format("body {} is given {} px/s, under its min_speed of {}", id, speed, *limits.min_speed);
  }
  if (limits.max_fall_speed && fall_speed(velocity, gravity) > *limits.max_fall_speed) {
    return fmt::format("body {} is given {} px/s along gravity, over its max_fall_speed of {}", id,
                       fall_speed(velocity, gravity), *limits.max_fall_speed);
  }
  return std::nullopt;
}

double farthest_coordinate(const Box& box) {
  return std::max(largest_part(box.position), largest_part(box.position + box.size));
}

Misfit box_misfit(BodyId id, const Box& box, const Limits& limits) {
  if (limits.max_coordinate && farthest_coordinate(box) > *limits.max_coordinate) {
    return fmt::format("body {} lies beyond its max_coordinate of {}", id, *limits.max_coordinate);
  }
  if (limits.grid && !(is_on_grid(box.position, *limits.grid) && is_on_grid(box.size, *limits.grid))) {
    return fmt::format("body {} is off its grid of {} px", id, *limits.grid);
  }
  return std::nullopt;
}

Misfit body_misfit(const Body& body, Vec2 gravity, const Limits& limits) {
  if (limits.min_size && std::min(body.box.size.x, body.box.size.y) < *limits.min_size) {
    return fmt::format("body {} is under its min_size of {} px", body.id, *limits.min_size);
  }
  // Rounding may leave a multiple of the grid a hair over the limit.
  if (limits.max_size && is_mover(body) && largest_part(body.box.size) > *limits.max_size * (1 + 1e-9)) {
    return fmt::format("body {} is over its max_size of {} px", body.id, *limits.max_size);
  }
  if (Misfit why = box_misfit(body.id, body.box, limits)) return why;
  return speed_misfit(body.id, body.velocity, gravity, limits);
}

Misfit input_misfit(const Input& input, Vec2 gravity, const Greeting& engine) {
  if (engine.clock == ClockKind::Variable && input.tick != 1) return "its variable clock takes inputs only at tick 1";
  switch (input.action) {
    case Action::Spawn: return body_misfit(*input.body, gravity, engine.limits);
    case Action::Teleport: return box_misfit(input.id, {input.value, {}}, engine.limits);
    case Action::Kill: return std::nullopt;
    default: return speed_misfit(input.id, input.value, gravity, engine.limits);
  }
}

// What bounds the motion of a scenario's movers, on each axis.
struct Extremes {
  Vec2 velocity;
  Vec2 impulses;  // summed
  double place = 0;
  double size = 0;
  double time_rate = 1;
  int movers = 0;
  bool bounces = false;

  void add(const Body& body) {
    bounces = bounces || body.restitution > 0;
    if (!is_mover(body)) return;
    const double chase = body.ai ? body.ai->speed : 0;
    velocity = greatest(velocity, greatest(absolute(body.velocity), {chase, chase}));
    place = std::max(place, largest_part(body.box.position));
    size = std::max(size, largest_part(body.box.size));
    time_rate = std::max(time_rate, body.time_rate);
    ++movers;
  }

  void add(const Input& input) {
    if (input.action == Action::Velocity) velocity = greatest(velocity, absolute(input.value));
    if (input.action == Action::Impulse) impulses = impulses + absolute(input.value);
    if (input.action == Action::Teleport) place = std::max(place, largest_part(input.value));
  }
};

}  // namespace

std::optional<std::string> misfit(const Scenario& scenario, const Greeting& engine) {
  if (const std::vector<Feature> missing = missing_features(scenario, engine); !missing.empty()) {
    return fmt::format("it lacks the feature `{}`", name_of(missing.front()));
  }
  if (Misfit why = settings_misfit(scenario, engine.fixed)) return why;
  if (const auto most = engine.limits.max_movers; most && count_movers(scenario) > *most) {
    return fmt::format("{} bodies move, over its max_movers of {}", count_movers(scenario), *most);
  }
  for (const Body& body : scenario.bodies) {
    if (Misfit why = body_misfit(body, scenario.gravity, engine.limits)) return why;
  }
  for (const Input& input : scenario.inputs) {
    if (Misfit why = input_misfit(input, scenario.gravity, engine)) return why;
  }
  return std::nullopt;
}

double fall_speed(Vec2 velocity, Vec2 gravity) {
  const double pull = length(gravity);
  return pull == 0 ? 0 : velocity.x * (gravity.x / pull) + velocity.y * (gravity.y / pull);
}

double largest_mover_side(const Limits& limits) {
  if (!limits.max_size) return valid::max_size;
  return limits.grid ? std::floor(*limits.max_size / *limits.grid + 1e-9) * *limits.grid : *limits.max_size;
}

MotionBound bound_motion(const Scenario& scenario, const Limits& limits, double seconds) {
  Extremes most;
  for_each_body(scenario, [&](const Body& body) { most.add(body); });
  for (const Input& input : scenario.inputs) most.add(input);
  // A body that bounces off a far heavier one leaves with its own speed and twice the other's.
  const double gain = most.bounces && most.movers > 1 ? 3 : 1;
  const double own_seconds = std::max(0.0, seconds - resting_ticks(scenario) / scenario.tick_hz) * most.time_rate;
  const Vec2 given = (most.velocity + most.impulses) * gain;
  const Vec2 fall = absolute(scenario.gravity) * own_seconds * gain;
  Vec2 fastest = given + fall;
  for (const int axis : both_axes) {
    // Under slanted gravity, a body that slides along a wall can outrun the terminal velocity.
    if (!limits.max_fall_speed || scenario.gravity[1 - axis] != 0) continue;
    const double before_impulses = std::max(most.velocity[axis], *limits.max_fall_speed);
    fastest[axis] = std::min(fastest[axis], (before_impulses + most.impulses[axis]) * gain);
  }
  const double travel = largest_part(fastest) * own_seconds;
  return {length(fastest) * most.time_rate, most.place + most.size * std::min(most.movers, 8) + travel};
}

double longest_run_seconds(const Scenario& scenario, const Greeting& engine) {
  if (!scenario.frames_ms) return scenario.ticks / scenario.tick_hz;
  const std::vector<double> scales = frame_scales(scenario);
  double total_ms = 0;
  double owed_ms = 0;
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const double frame_ms = std::max((*scenario.frames_ms)[i], 0.0);
    const double spent_ms = engine.clock == ClockKind::CatchUp
                                ? std::min(owed_ms + frame_ms, scenario.max_frame_ms + tick_ms(scenario))
                                : clamped_ms(scenario, frame_ms);
    owed_ms += frame_ms - spent_ms;
    total_ms += spent_ms * std::max(scales[i], 1.0);
  }
  // A loop that is tied to the display takes a step in every frame, however short.
  return std::max(total_ms / 1000, static_cast<double>(scales.size()) / scenario.tick_hz) + 1 / scenario.tick_hz;
}

bool stays_within_limits(const Scenario& scenario, const Greeting& engine, double seconds) {
  const Limits& limits = engine.limits;
  if (!limits.max_speed && !limits.max_coordinate) return true;
  const MotionBound bound = bound_motion(scenario, limits, seconds);
  return bound.speed <= limits.max_speed.value_or(bound.speed) &&
         bound.coordinate <= limits.max_coordinate.value_or(bound.coordinate);
}

bool stays_within_limits(const Scenario& scenario, const Greeting& engine) {
  return stays_within_limits(scenario, engine, longest_run_seconds(scenario, engine));
}

}  // namespace tickcheck
