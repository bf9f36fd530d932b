#include "runner/soundness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/edit.hpp"
#include "model/fit.hpp"
#include "model/rect.hpp"
#include "model/validate.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

bool is_finite(Vec2 value) { return std::isfinite(value.x) && std::isfinite(value.y); }

Violation body_fault(const char* kind, int tick, BodyId id, std::string_view what) {
  return {.kind = kind, .message = fmt::format("after tick {}, body {} {}", tick, id, what), .tick = tick, .ids = {id}};
}

const char* field_not_finite(const BodyState& state) {
  if (!is_finite(state.position)) return "position";
  if (!is_finite(state.velocity.value_or(Vec2{}))) return "velocity";
  return std::isfinite(state.hp.value_or(0)) ? nullptr : "hp";
}

bool reports_out_of_range(const Tick& tick) {
  return std::ranges::any_of(tick.events, [](const Event& event) { return event.type == EventType::OutOfRange; });
}

// Checks the list of bodies in each tick against those that the scenario makes.
class RollCall {
 public:
  explicit RollCall(const Scenario& scenario) {
    for_each_body(scenario, [&](const Body& body) {
      members_.push_back({.id = body.id, .moves = is_mover(body)});
      all_must_stay_ = all_must_stay_ && !body.hp;
    });
    std::ranges::sort(members_, {}, &Member::id);
    for (const Input& input : scenario.inputs) {
      all_must_stay_ = all_must_stay_ && input.action != Action::Kill && input.action != Action::Spawn;
    }
    movers_ = count_movers(scenario);
  }

  std::optional<Violation> take(int number, const Tick& tick) {
    int present = 0;
    for (const BodyState& state : tick.bodies) {
      if (const char* field = field_not_finite(state)) {
        return body_fault("not-finite", number, state.id, fmt::format("has a {} that is not a finite number", field));
      }
      const auto member = std::ranges::lower_bound(members_, state.id, {}, &Member::id);
      if (member == members_.end() || member->id != state.id)
        return body_fault("unknown-body", number, state.id, "is listed, but was never made");
      if (std::exchange(member->last_seen, number) == number)
        return body_fault("listed-twice", number, state.id, "is listed twice");
      present += member->moves ? 1 : 0;
    }
    all_must_stay_ = all_must_stay_ && !reports_out_of_range(tick);
    if (!all_must_stay_ || present == movers_) return std::nullopt;
    const auto missing = std::ranges::find_if(
        members_, [&](const Member& member) { return member.moves && member.last_seen != number; });
    return body_fault("missing-body", number, missing->id, "is missing, though nothing can have killed it");
  }

 private:
  struct Member {
    BodyId id = 0;
    bool moves = false;
    int last_seen = 0;
  };

  std::vector<Member> members_;
  int movers_ = 0;
  bool all_must_stay_ = true;
};

std::optional<Violation> first_unsound_frame(const Trace& trace) {
  int tick = 0;
  for (std::size_t i = 0; i < trace.frames.size(); ++i) {
    const Frame& frame = trace.frames[i];
    tick += frame.steps;
    const bool drawable =
        std::ranges::all_of(frame.render, [](const Drawn& drawn) { return is_finite(drawn.position); });
    if (drawable && std::isfinite(frame.alpha.value_or(0))) continue;
    return Violation{.kind = "not-finite",
                     .message = fmt::format("frame {} is drawn with a number that is not finite", i + 1),
                     .tick = tick};
  }
  return std::nullopt;
}

bool has_left_limits(const Run& run, const Limits& limits, int ticks) {
  const auto is_outside = [&](const BodyState& state) {
    return (limits.max_coordinate && largest_part(state.position) > *limits.max_coordinate) ||
           (limits.max_speed && length(state.velocity.value_or(Vec2{})) >= *limits.max_speed * 0.999);
  };
  const auto end = run.trace.ticks.begin() + std::min<std::ptrdiff_t>(ticks, std::ssize(run.trace.ticks));
  return std::any_of(run.trace.ticks.begin(), end, [&](const Tick& tick) {
    return reports_out_of_range(tick) || std::ranges::any_of(tick.bodies, is_outside);
  });
}

}  // namespace

void require_fitting_lengths(const Run& run) {
  const auto& [scenario, trace] = run;
  const std::int64_t ticks = std::ssize(trace.ticks);
  if (!scenario.frames_ms) {
    if (ticks >= scenario.ticks && static_cast<double>(ticks) <= expected_steps(scenario)) return;
    throw EngineUnusable(fmt::format("the engine was asked for {} ticks, and its trace has {}", scenario.ticks, ticks));
  }
  if (trace.frames.size() != scenario.frames_ms->size()) {
    throw EngineUnusable(fmt::format("the engine was given {} frames, and its trace has {}", scenario.frames_ms->size(),
                                     trace.frames.size()));
  }
  std::int64_t steps = 0;
  for (const Frame& frame : trace.frames) {
    if (frame.steps < 0) throw EngineUnusable(fmt::format("a frame of the engine's trace has {} steps", frame.steps));
    steps += frame.steps;
  }
  if (steps != ticks)
    throw EngineUnusable(
        fmt::format("the frames of the engine's trace have {} steps in all, but it lists {} ticks", steps, ticks));
}

std::optional<Violation> first_unsound_state(const Run& run) {
  RollCall roll_call(run.scenario);
  int number = 0;
  for (const Tick& tick : run.trace.ticks) {
    if (std::optional<Violation> found = roll_call.take(++number, tick)) return found;
  }
  return first_unsound_frame(run.trace);
}

bool is_past_limits(std::span<const Run> runs, const Greeting& engine, int tick) {
  return std::ranges::any_of(runs, [&](const Run& run) {
    const double seconds =
        engine.clock == ClockKind::Variable ? longest_run_seconds(run.scenario, engine) : tick / run.scenario.tick_hz;
    return !stays_within_limits(run.scenario, engine, seconds) && has_left_limits(run, engine.limits, tick);
  });
}

}  // namespace tickcheck
