#include "generate/conform.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "model/body_fields.hpp"
#include "model/edit.hpp"
#include "model/fit.hpp"
#include "model/rect.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"

namespace tickcheck {
namespace {

void drop_body_features(Body& body, const Greeting& engine) {
  if (body.kind == Kind::Kinematic && !engine.has(Feature::Kinematic)) body.kind = Kind::Dynamic;
  for_each_body_field([&](const auto& field) {
    if (!engine.has(field.feature)) body.*field.member = field.default_value();
  });
  if (!is_mover(body)) body.velocity = {};
}

// Many engines that kill and spawn bodies have a level that cannot change.
void keep_walls_unchanged(Scenario& scenario) {
  std::set<BodyId> walls;
  for_each_body(scenario, [&](const Body& body) {
    if (!is_mover(body)) walls.insert(body.id);
  });
  for (const Input& input : scenario.inputs) {
    if (input.body && walls.contains(input.id)) scenario.bodies.push_back(*input.body);
  }
  std::erase_if(scenario.inputs, [&](const Input& input) { return walls.contains(input.id); });
}

// A loop may take presses before or after a tick's own inputs, so such an input may or may not find its body.
bool races_with_a_spawn(const Scenario& scenario) {
  std::map<BodyId, bool> spawned_by_press;
  for (const Input& input : scenario.inputs) {
    if (input.action == Action::Spawn) spawned_by_press[input.id] = input.frame != 0;
  }
  return std::ranges::any_of(scenario.inputs, [&](const Input& input) {
    const auto spawn = spawned_by_press.find(input.id);
    if (spawn == spawned_by_press.end() || spawn->second == (input.frame != 0)) return false;
    return spawn->second || input.action == Action::Kill || input.action == Action::Teleport;
  });
}

// Likewise, either of two teleports may be the last. So it is with two presses that are listed against the order of
// their frames. A loop may be a step off the exact count.
bool has_rival_teleports(const Scenario& scenario) {
  const auto is_pressed_teleport = [](const Input& input) {
    return input.action == Action::Teleport && input.frame != 0;
  };
  if (std::ranges::none_of(scenario.inputs, is_pressed_teleport)) return false;
  const std::vector<int> first_tick = first_tick_of_frames(scenario);
  return std::ranges::any_of(scenario.inputs, [&](const Input& press) {
    if (!is_pressed_teleport(press) || press.frame > std::ssize(first_tick)) return false;
    return std::ranges::any_of(scenario.inputs, [&](const Input& rival) {
      if (rival.action != Action::Teleport || rival.id != press.id) return false;
      if (rival.frame != 0 && (rival.frame >= press.frame || &rival < &press)) return false;
      return std::abs((rival.frame == 0 ? rival.tick : first_tick[rival.frame - 1]) - first_tick[press.frame - 1]) <= 1;
    });
  });
}

bool has_race(const Scenario& scenario) { return races_with_a_spawn(scenario) || has_rival_teleports(scenario); }

void drop_features(Scenario& scenario, const Greeting& engine) {
  const bool variable = engine.clock == ClockKind::Variable;
  if (!engine.has(Feature::Loop)) turn_frames_into_ticks(scenario);
  if (!engine.has(Feature::FrameInputs) || variable) turn_presses_into_ticks(scenario);
  if (!engine.has(Feature::TimeControl) || variable) scenario.time_scales.clear();
  if (!engine.has(Feature::Rollback)) scenario.rewinds.clear();
  if (!engine.has(Feature::Gravity)) scenario.gravity = {};
  std::erase_if(scenario.inputs, [&](const Input& input) {
    return (input.action == Action::Kill && !engine.has(Feature::Kill)) ||
           (input.action == Action::Teleport && !engine.has(Feature::Teleport)) ||
           (input.action == Action::Spawn && !engine.has(Feature::Spawn));
  });
  if (!engine.has(Feature::ChangingWalls) && !scenario.inputs.empty()) keep_walls_unchanged(scenario);
  for (Input& input : scenario.inputs) input.tick = variable ? 1 : input.tick;
  for_each_body(scenario, [&](Body& body) { drop_body_features(body, engine); });
}

double on_grid(double px, const Limits& limits) {
  return limits.grid ? std::round(px / *limits.grid) * *limits.grid : px;
}

// A long wall is cut off at the edge of the range, and keeps its other faces.
void confine(Box& box, const Limits& limits) {
  const double grid = limits.grid.value_or(0);
  const double range = std::min(limits.max_coordinate.value_or(valid::max_coordinate), valid::max_coordinate);
  const double edge = grid > 0 ? std::floor(range / grid) * grid : std::floor(range);
  const double min_size = std::max(limits.min_size.value_or(0), valid::min_size);
  const double least_side = grid > 0 ? std::ceil(min_size / grid) * grid : min_size;
  for (const int axis : both_axes) {
    double& low = box.position[axis];
    double& size = box.size[axis];
    if (low < -edge) size -= -edge - std::exchange(low, -edge);
    low = on_grid(std::min(low, edge - std::ceil(least_side)), limits);
    size = std::max(on_grid(std::min(size, edge - low), limits), least_side);
  }
}

// The movers that come last in the list go first, and the others keep their top-left corners.
void limit_movers(Scenario& scenario, const Limits& limits) {
  if (limits.max_movers) {
    int movers = 0;
    remove_bodies(scenario, [&](const Body& body) { return is_mover(body) && ++movers > *limits.max_movers; });
  }
  if (!limits.max_size) return;
  const double side = largest_mover_side(limits);
  for_each_body(scenario, [&](Body& body) {
    if (is_mover(body)) body.box.size = least(body.box.size, {side, side});
  });
}

template <typename Change>
void change_velocities(Scenario& scenario, Change change) {
  for_each_body(scenario, [&](Body& body) {
    change(body.velocity);
    if (!body.ai) return;
    Vec2 chase{body.ai->speed, 0};
    change(chase);
    body.ai->speed = chase.x;
  });
  for (Input& input : scenario.inputs) {
    if (input.action == Action::Velocity || input.action == Action::Impulse) change(input.value);
  }
}

void scale_velocities(Scenario& scenario, const Limits& limits, double factor) {
  change_velocities(scenario, [&](Vec2& velocity) {
    if (const double fall = fall_speed(velocity * factor, scenario.gravity);
        fall > limits.max_fall_speed.value_or(fall)) {
      velocity = velocity * (0.999 * *limits.max_fall_speed / fall);
    }
    for (const int axis : both_axes) {
      double part = std::clamp(velocity[axis] * factor, -valid::max_speed, valid::max_speed);
      if (limits.grid) part = std::trunc(part / *limits.grid) * *limits.grid;
      velocity[axis] = std::abs(part) <= limits.min_speed.value_or(0) ? 0 : part;
    }
  });
}

// One step toward the limits. Slowing down is tried before cutting the run short, as long as it can help.
void tighten_toward_limits(Scenario& scenario, const Greeting& engine) {
  const Limits& limits = engine.limits;
  const double seconds = longest_run_seconds(scenario, engine);
  Scenario still = scenario;
  scale_velocities(still, limits, 0);
  const MotionBound now = bound_motion(scenario, limits, seconds);
  const MotionBound floor = bound_motion(still, limits, seconds);
  const auto room = [](std::optional<double> limit, double used, double unavoidable) {
    return !limit || used <= *limit ? 1.0 : (*limit - unavoidable) / std::max(used - unavoidable, 1e-9);
  };
  const double factor = std::min(room(limits.max_speed, now.speed, floor.speed),
                                 room(limits.max_coordinate, now.coordinate, floor.coordinate));
  const bool falls_fast = limits.max_speed && floor.speed > *limits.max_speed * 0.75;
  if (factor > 0 && (!falls_fast || duration(scenario) == 1)) {
    scale_velocities(scenario, limits, std::min(factor * 0.999, 0.95));
  } else if (!engine.fixed.gravity && scenario.gravity != Vec2{}) {
    scenario.gravity = largest_part(scenario.gravity) < 100 ? Vec2{} : scenario.gravity * 0.25;
  } else {
    cut_duration(scenario, std::max(1, duration(scenario) * 2 / 3));
  }
}

}  // namespace

bool conform(Scenario& scenario, const Greeting& engine) {
  scenario.expect.clear();  // they hold only for the scenario as it was written
  scenario.tick_hz = engine.fixed.tick_hz.value_or(scenario.tick_hz);
  scenario.max_frame_ms = engine.fixed.max_frame_ms.value_or(scenario.max_frame_ms);
  drop_features(scenario, engine);
  scenario.gravity = engine.fixed.gravity.value_or(scenario.gravity);
  limit_movers(scenario, engine.limits);
  for_each_body(scenario, [&](Body& body) { confine(body.box, engine.limits); });
  for (Input& input : scenario.inputs) {
    if (input.action != Action::Teleport) continue;
    Box target{input.value, {}};
    confine(target, engine.limits);
    input.value = target.position;
  }
  scale_velocities(scenario, engine.limits, 1);
  if (!is_valid(scenario)) return false;
  if (has_race(scenario)) turn_presses_into_ticks(scenario);
  constexpr int most_tries = 32;
  for (int tries = 0; tries < most_tries && !stays_within_limits(scenario, engine); ++tries)
    tighten_toward_limits(scenario, engine);
  return is_fair_case(scenario, engine);
}

bool is_fair_case(const Scenario& scenario, const Greeting& engine) {
  return is_valid(scenario) && !misfit(scenario, engine) && !has_race(scenario) &&
         stays_within_limits(scenario, engine);
}

}  // namespace tickcheck
