#include "model/validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "model/body_fields.hpp"
#include "model/edit.hpp"
#include "model/expectations.hpp"
#include "model/names.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

using MaybeProblem = std::optional<Problem>;

// Keeps the first value that is out of its range.
class RangeCheck {
 public:
  void number(std::string_view place, double value, double low, double high, std::string_view part = "") {
    if (!(value >= low && value <= high)) refuse(place, part, value, low, high);
  }

  void vector(std::string_view place, Vec2 value, double bound) {
    number(place, value.x, -bound, bound, "x ");
    number(place, value.y, -bound, bound, "y ");
  }

  void id(std::string_view place, BodyId value) { number(place, static_cast<double>(value), 1, valid::max_id); }

  void require(bool holds, std::string_view place, std::string_view cause) {
    if (!holds && !problem_) problem_ = Problem{std::string(place), std::string(cause)};
  }

  MaybeProblem problem() && { return std::move(problem_); }

 private:
  void refuse(std::string_view place, std::string_view part, double value, double low, double high) {
    require(false, place, fmt::format("{}must be from {} to {}, but is {}", part, low, high, value));
  }

  MaybeProblem problem_;
};

MaybeProblem inside(std::string_view parent, MaybeProblem problem) {
  if (problem) problem->place = fmt::format("{}{}{}", parent, problem->place.empty() ? "" : ".", problem->place);
  return problem;
}

template <typename Item, typename Check>
MaybeProblem first_in_list(std::string_view name, const std::vector<Item>& items, Check check) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (MaybeProblem problem = check(items[i])) return inside(fmt::format("{}[{}]", name, i), std::move(problem));
  }
  return std::nullopt;
}

void check_ai_ranges(const Ai& ai, RangeCheck& check) {
  check.id("ai.target", ai.target);
  check.number("ai.sight", ai.sight, 0, valid::max_size);
  check.number("ai.reach", ai.reach, 0, valid::max_size);
  check.number("ai.speed", ai.speed, 0, valid::max_speed);
}

MaybeProblem body_problem(const Body& body) {
  RangeCheck check;
  check.id("id", body.id);
  check.vector("box", body.box.position, valid::max_coordinate);
  check.number("box", body.box.size.x, valid::min_size, valid::max_size, "the width ");
  check.number("box", body.box.size.y, valid::min_size, valid::max_size, "the height ");
  check.vector("velocity", body.velocity, valid::max_speed);
  check.require(body.kind != Kind::Static || body.velocity == Vec2{}, "velocity",
                "a static body cannot move; a moving wall has the kind \"kinematic\"");
  for_each_body_field([&]<typename Value>(const BodyField<Value>& field) {
    if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, std::optional<double>>) {
      if (const std::optional<double> value = body.*field.member)
        check.number(field.key, *value, field.low, field.high);
    }
  });
  if (body.ai) check_ai_ranges(*body.ai, check);
  return std::move(check).problem();
}

MaybeProblem input_problem(const Input& input, bool has_frames) {
  RangeCheck check;
  check.require(input.tick == 0 || input.frame == 0, "", R"(give either "tick" or "frame", not both)");
  if (input.frame == 0) check.number("tick", input.tick, 1, valid::max_steps);
  if (input.frame != 0) check.number("frame", input.frame, 1, valid::max_frames);
  check.require(input.frame == 0 || has_frames, "frame", "a key press needs a scenario with \"frames_ms\"");
  check.require(input.body.has_value() == (input.action == Action::Spawn), "", "a spawn, and no other, has a body");
  if (input.body) {
    if (MaybeProblem problem = body_problem(*input.body)) return inside("spawn", std::move(problem));
    check.require(input.id == input.body->id, "id", "differs from the id of the spawned body");
  }
  check.id("id", input.id);
  check.vector(name_of(input.action), input.value,
               input.action == Action::Teleport ? valid::max_coordinate : valid::max_speed);
  return std::move(check).problem();
}

MaybeProblem time_scale_problem(const TimeScale& change) {
  RangeCheck check;
  check.number("frame", change.frame, 1, valid::max_frames);
  check.number("scale", change.scale, 0, valid::max_time_scale);
  return std::move(check).problem();
}

MaybeProblem rewind_problem(const Rewind& rewind) {
  RangeCheck check;
  check.number("after_tick", rewind.after_tick, 1, valid::max_steps);
  check.number("to_tick", rewind.to_tick, 0, rewind.after_tick);
  return std::move(check).problem();
}

MaybeProblem frame_time_problem(double frame_ms) {
  if (std::isfinite(frame_ms)) return std::nullopt;
  return Problem{"", fmt::format("must be a finite number, but is {}", frame_ms)};
}

MaybeProblem settings_problem(const Scenario& scenario) {
  RangeCheck check;
  const auto count = [&](std::string_view place, std::size_t size, std::size_t most) {
    check.number(place, static_cast<double>(size), 0, static_cast<double>(most), "their number ");
  };
  check.number("tick_hz", scenario.tick_hz, valid::min_tick_hz, valid::max_tick_hz);
  check.number("max_frame_ms", scenario.max_frame_ms, valid::min_frame_cap_ms, valid::max_frame_cap_ms);
  check.vector("gravity", scenario.gravity, valid::max_gravity);
  check.number("ticks", scenario.ticks, 0, valid::max_steps);
  check.require(scenario.time_scales.empty() || scenario.frames_ms, "time_scales", "they need \"frames_ms\"");
  count("bodies", scenario.bodies.size(), valid::max_bodies);
  count("inputs", scenario.inputs.size(), valid::max_inputs);
  count("frames_ms", scenario.frames_ms ? scenario.frames_ms->size() : 0, valid::max_frames);
  count("time_scales", scenario.time_scales.size(), valid::max_frames);
  count("expect", scenario.expect.size(), valid::max_expectations);
  count("rewinds", scenario.rewinds.size(), valid::max_rewinds);
  return std::move(check).problem();
}

Problem describe_repeated_id(const Scenario& scenario, BodyId id) {
  std::vector<std::string> places;
  for (std::size_t i = 0; i < scenario.bodies.size() && places.size() < 2; ++i) {
    if (scenario.bodies[i].id == id) places.push_back(fmt::format("bodies[{}]", i));
  }
  for (std::size_t i = 0; i < scenario.inputs.size() && places.size() < 2; ++i) {
    if (scenario.inputs[i].body && scenario.inputs[i].id == id) places.push_back(fmt::format("inputs[{}].spawn", i));
  }
  return {places[1] + ".id", fmt::format("the id {} is already that of {}", id, places[0])};
}

MaybeProblem ids_problem(const Scenario& scenario) {
  std::vector<BodyId> ids;
  ids.reserve(scenario.bodies.size() + scenario.inputs.size());
  for (const Body& body : scenario.bodies) ids.push_back(body.id);
  for (const Input& input : scenario.inputs) {
    if (input.body) ids.push_back(input.id);
  }
  if (ids.size() > valid::max_bodies) {
    return Problem{"inputs", fmt::format("spawns make {} bodies, and the limit is {}", ids.size(), valid::max_bodies)};
  }
  std::ranges::sort(ids);
  const auto repeated = std::ranges::adjacent_find(ids);
  if (repeated == ids.end()) return std::nullopt;
  return describe_repeated_id(scenario, *repeated);
}

double scaled_game_time_ms(const Scenario& scenario) {
  std::map<int, double> scales;
  for (const TimeScale& change : scenario.time_scales) scales[change.frame] = change.scale;
  auto next = scales.begin();
  double scale = 1;
  double total_ms = 0;
  int frame = 0;
  for (const double frame_ms : *scenario.frames_ms) {
    ++frame;
    for (; next != scales.end() && next->first <= frame; ++next) scale = next->second;
    total_ms += std::clamp(frame_ms, 0.0, scenario.max_frame_ms) * scale;
  }
  return total_ms;
}

double count_frames(const Scenario& scenario) {
  return scenario.frames_ms ? static_cast<double>(scenario.frames_ms->size()) : 0;
}

// A body counts from its spawn to its kill. One that may run out of hp is taken to live on.
int most_movers_at_once(const Scenario& scenario) {
  const auto at_first = static_cast<int>(std::ranges::count_if(scenario.bodies, is_mover));
  if (std::ranges::count(scenario.inputs, Action::Spawn, &Input::action) == 0) return at_first;
  const std::vector<int> tick_of_frame = first_tick_of_frames(scenario);
  std::vector<std::pair<int, const Input*>> changes;
  for (const Input& input : scenario.inputs) {
    if (input.action != Action::Kill && !(input.body && is_mover(*input.body))) continue;
    const std::size_t frame = std::min<std::size_t>(input.frame, tick_of_frame.size());
    changes.emplace_back(frame == 0 ? input.tick : tick_of_frame[frame - 1], &input);
  }
  std::ranges::sort(changes);
  std::set<BodyId> alive;
  for (const Body& body : scenario.bodies) {
    if (is_mover(body)) alive.insert(body.id);
  }
  int most = at_first;
  for (const auto& [tick, input] : changes) {
    if (input->body) alive.insert(input->id);
    if (!input->body) alive.erase(input->id);
    most = std::max(most, static_cast<int>(alive.size()));
  }
  return most;
}

MaybeProblem work_problem(const Scenario& scenario) {
  const char* place = scenario.frames_ms ? "frames_ms" : "ticks";
  const double steps = expected_steps(scenario);
  if (steps > valid::max_steps) {
    return Problem{place, fmt::format("the run takes {} steps, and the limit is {}", steps, valid::max_steps)};
  }
  const double movers = most_movers_at_once(scenario);
  const double frames = count_frames(scenario);
  const double length = std::max(steps, frames);
  if (movers * length <= valid::max_work) return std::nullopt;
  return Problem{place, fmt::format("too much work: {} moving bodies at once times {} {} is over the limit of {}",
                                    movers, length, frames > steps ? "frames" : "steps", valid::max_work)};
}

}  // namespace

double expected_steps(const Scenario& scenario) {
  double steps = scenario.ticks;
  if (scenario.frames_ms) return std::floor(scaled_game_time_ms(scenario) * scenario.tick_hz / 1000);
  for (const Rewind& rewind : scenario.rewinds) steps += rewind.after_tick - rewind.to_tick;
  return steps;
}

double trace_size(const Scenario& scenario) {
  return (most_movers_at_once(scenario) + 1) * std::max(expected_steps(scenario), count_frames(scenario));
}

std::optional<Problem> first_problem(const Scenario& scenario) {
  const bool has_frames = scenario.frames_ms.has_value();
  const auto check_input = [&](const Input& input) { return input_problem(input, has_frames); };
  MaybeProblem problem = settings_problem(scenario);
  if (!problem) problem = first_in_list("bodies", scenario.bodies, body_problem);
  if (!problem) problem = first_in_list("inputs", scenario.inputs, check_input);
  if (!problem && has_frames) problem = first_in_list("frames_ms", *scenario.frames_ms, frame_time_problem);
  if (!problem) problem = first_in_list("time_scales", scenario.time_scales, time_scale_problem);
  if (!problem) problem = first_in_list("rewinds", scenario.rewinds, rewind_problem);
  if (!problem) problem = ids_problem(scenario);
  if (!problem) problem = work_problem(scenario);
  if (!problem) problem = first_expectation_problem(scenario);
  return problem;
}

}  // namespace tickcheck
