#include <algorithm>
#include <cmath>
#include <utility>

#include "generate/shrinks.hpp"
#include "model/body_fields.hpp"
#include "model/crowds.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"

namespace tickcheck {
namespace {

// A larger case is first cut down by other edits.
constexpr int most_items_to_polish = 64;

double with_digits(double value, int digits, double (*to_whole)(double)) {
  if (value == 0) return 0;
  const int exponent = static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1 - digits;
  const double power = std::pow(10.0, std::min(std::abs(exponent), 22));
  return exponent >= 0 ? to_whole(value / power) * power : to_whole(value * power) / power;
}

std::vector<double> rounder_than(double value, double ideal) {
  std::vector<double> values{ideal};
  for (const double smaller : {value / 10, value / 2})
    values.push_back(std::round(with_digits(smaller, 1, std::round)));
  for (const int digits : {1, 2, 3, 5, 8}) {
    values.push_back(with_digits(value, digits, std::floor));
    values.push_back(with_digits(value, digits, std::ceil));
  }
  values.push_back(std::round(value));
  std::vector<double> distinct;
  for (const double candidate : values) {
    if (candidate != value && std::ranges::count(distinct, candidate) == 0) distinct.push_back(candidate + 0.0);
  }
  return distinct;
}

class NumberEdits {
 public:
  NumberEdits(const Scenario& scenario, std::vector<Edit>& edits) : scenario_(scenario), edits_(edits) {}

  // set(scenario, value) is tried with each rounder value.
  template <typename Set>
  void number(double value, double ideal, Set set) {
    if (value == ideal) return;
    for (const double rounder : rounder_than(value, ideal))
      edits_.emplace_back([=](Scenario& next) { set(next, rounder); });
  }

  void settings() {
    const Scenario usual;
    // With the same px a tick, and the same ticks a frame.
    edits_.emplace_back([usual](Scenario& next) { change_tick_rate(next, usual.tick_hz); });
    // No game runs slower, and an engine may well have faults down there that nobody will meet.
    constexpr double slowest_hz = 10;
    number(scenario_.tick_hz, usual.tick_hz, [](Scenario& next, double value) {
      if (value >= slowest_hz) next.tick_hz = value;
    });
    number(scenario_.max_frame_ms, usual.max_frame_ms, [](Scenario& next, double value) { next.max_frame_ms = value; });
    for (const int axis : both_axes) {
      number(scenario_.gravity[axis], 0, [axis](Scenario& next, double value) { next.gravity[axis] = value; });
    }
  }

  void whole_world(const std::vector<const Body*>& singles) {
    for (const Body* body : singles) {
      if (!is_mover(*body)) continue;
      edits_.emplace_back([by = Vec2{} - body->box.position](Scenario& next) { translate(next, by); });
    }
    edits_.emplace_back(renumber);
    if (std::ssize(singles) < count_bodies(scenario_)) return;  // rounding would squash a crowd into a heap
    for (const double factor : {0.01, 0.1, 0.5, 10.0, 1.0})
      edits_.emplace_back([factor](Scenario& next) { rescale(next, factor); });
  }

  void options(const Body& body) {
    for_each_body_field([&]<typename Value>(const BodyField<Value>& field) {
      if (std::is_same_v<Value, double> || field.is_default(body)) return;  // a number has its own edits, below
      edits_.emplace_back(
          [id = body.id, &field](Scenario& next) { find_body(next, id)->*field.member = field.default_value(); });
    });
    if (body.kind == Kind::Kinematic) {
      edits_.emplace_back([id = body.id](Scenario& next) { find_body(next, id)->kind = Kind::Dynamic; });
    }
    const auto round_toward = [&](auto member, double value, double ideal) {
      of_body(body, value, ideal, [member](Body& next, double rounder) { next.*member = rounder; });
    };
    for_each_body_field_of<double>(
        [&](const auto& field) { round_toward(field.member, body.*field.member, field.default_value()); });
    for_each_body_field_of<std::optional<double>>(
        [&](const auto& field) { round_toward(field.member, (body.*field.member).value_or(1), 1); });
    if (!body.ai) return;
    for (const auto field : {&Ai::sight, &Ai::reach, &Ai::speed}) {
      of_body(body, *body.ai.*field, 0, [field](Body& next, double value) { *next.ai.*field = value; });
    }
  }

  void as_a_wall(const Body& body) {
    // Not every engine takes inputs to a wall.
    if (!is_mover(body) || std::ranges::count(scenario_.inputs, body.id, &Input::id) > 0) return;
    edits_.emplace_back([id = body.id](Scenario& next) {
      find_body(next, id)->kind = Kind::Static;
      find_body(next, id)->velocity = {};
    });
  }

  void geometry(const Body& body) {
    for (const int axis : both_axes) {
      of_body(body, body.velocity[axis], 0, [axis](Body& next, double value) { next.velocity[axis] = value; });
      of_body(body, body.box.position[axis], 0, [axis](Body& next, double value) { next.box.position[axis] = value; });
      of_body(body, body.box.size[axis], 10, [axis](Body& next, double value) { next.box.size[axis] = value; });
      // The far face stays, since that may be the one that matters.
      of_body(body, body.box.position[axis], 0, [axis](Body& next, double value) {
        next.box.size[axis] += std::exchange(next.box.position[axis], value) - value;
      });
      of_body(body, body.box.size[axis], 10, [axis](Body& next, double value) {
        next.box.position[axis] += std::exchange(next.box.size[axis], value) - value;
      });
    }
  }

  void directions() {
    std::vector<int> singles = single_inputs_of(scenario_);
    singles.resize(std::min<std::size_t>(singles.size(), most_items_to_polish));
    for (const int i : singles) {
      for (const int axis : both_axes) {
        number(scenario_.inputs[i].value[axis], 0,
               [=](Scenario& next, double value) { next.inputs[i].value[axis] = value; });
      }
    }
    if (!scenario_.frames_ms || scenario_.frames_ms->empty()) return;
    number(scenario_.frames_ms->front(), 20,
           [](Scenario& next, double value) { std::ranges::fill(*next.frames_ms, value); });
    edits_.emplace_back([](Scenario& next) {
      for (double& frame_ms : *next.frames_ms) frame_ms = std::round(frame_ms);
    });
    // In a run that must be long, the fault is in the last few frames.
    const int frames = duration(scenario_);
    for (int i = frames > most_items_to_polish ? frames - 4 : 0; i < frames; ++i) {
      number((*scenario_.frames_ms)[i], 0, [i](Scenario& next, double value) { (*next.frames_ms)[i] = value; });
    }
  }

 private:
  template <typename Set>
  void of_body(const Body& body, double value, double ideal, Set set) {
    number(value, ideal, [id = body.id, set](Scenario& next, double rounder) { set(*find_body(next, id), rounder); });
  }

  static void change_tick_rate(Scenario& scenario, double tick_hz) {
    const double factor = tick_hz / std::exchange(scenario.tick_hz, tick_hz);
    scenario.gravity = scenario.gravity * (factor * factor);
    for_each_body(scenario, [&](Body& body) { body.velocity = body.velocity * factor; });
    for (Input& input : scenario.inputs) input.value = input.value * (input.action == Action::Teleport ? 1 : factor);
    if (!scenario.frames_ms) return;
    for (double& frame_ms : *scenario.frames_ms) frame_ms /= factor;
  }

  // Every face and speed at once, to whole numbers, so that faces which touch still do.
  static void rescale(Scenario& scenario, double factor) {
    const auto whole = [factor](Vec2 value) {
      return Vec2{std::round(value.x * factor) + 0.0, std::round(value.y * factor) + 0.0};
    };
    scenario.gravity = whole(scenario.gravity);
    for_each_body(scenario, [&](Body& body) {
      const Vec2 low = whole(body.box.position);
      body.box = {low, greatest(whole(body.box.position + body.box.size) - low, {1, 1})};
      body.velocity = whole(body.velocity);
    });
    for (Input& input : scenario.inputs) input.value = whole(input.value);
  }

  // From 1 up, in the same order, since ties may go by id.
  static void renumber(Scenario& scenario) {
    std::vector<BodyId> ids;
    for_each_body(scenario,
                  [&](const Body& body) { ids.insert(ids.end(), {body.id, body.ai ? body.ai->target : body.id}); });
    for (const Input& input : scenario.inputs) ids.push_back(input.id);
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    const auto change = [&](BodyId& id) { id = std::ranges::lower_bound(ids, id) - ids.begin() + 1; };
    for_each_body(scenario, [&](Body& body) {
      change(body.id);
      if (body.ai) change(body.ai->target);
    });
    for (Input& input : scenario.inputs) change(input.id);
  }

  const Scenario& scenario_;
  std::vector<Edit>& edits_;
};

}  // namespace

void add_number_edits(const Scenario& scenario, bool keep_places, std::vector<Edit>& edits) {
  const CrowdMembers members(scenario);
  if (count_bodies(scenario) - members.count() > most_items_to_polish) return;
  std::vector<const Body*> singles;
  for_each_body(scenario, [&](const Body& body) {
    if (!members.contains(body.id)) singles.push_back(&body);
  });
  NumberEdits numbers(scenario, edits);
  numbers.settings();
  for (const Body* body : singles) numbers.options(*body);
  if (!keep_places) numbers.whole_world(singles);
  for (const Body* body : singles) {
    if (!keep_places) numbers.as_a_wall(*body);
    if (is_mover(*body) || !keep_places) numbers.geometry(*body);
  }
  numbers.directions();
}

}  // namespace tickcheck
