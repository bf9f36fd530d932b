#include "checks/expectations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "checks/builtin.hpp"
#include "model/fit.hpp"
#include "model/names.hpp"
#include "support/phrases.hpp"

namespace tickcheck {
namespace {

// A contact has no direction, so an engine may name either body first.
bool matches_pattern(const Event& event, const EventPattern& pattern) {
  const auto names = [&](BodyId id, BodyId other) {
    return pattern.id.value_or(id) == id && pattern.other.value_or(other) == other;
  };
  return pattern.type.value_or(event.type) == event.type && (!pattern.system || *pattern.system == event.system) &&
         (names(event.id, event.other) || (event.type == EventType::Contact && names(event.other, event.id)));
}

std::string describe_pattern(const EventPattern& pattern) {
  std::string text = pattern.type ? fmt::format("`{}` events", name_of(*pattern.type)) : "events";
  if (pattern.id) text += fmt::format(" of body {}", *pattern.id);
  if (pattern.other) text += fmt::format(" with body {}", *pattern.other);
  if (pattern.system) text += fmt::format(" in the system `{}`", *pattern.system);
  return text;
}

// Holds one expectation against a trace.
class ExpectationJudge {
 public:
  ExpectationJudge(const Expectation& wanted, const Trace& trace) : wanted_(wanted), trace_(trace) {}

  std::optional<Violation> violation() {
    switch (wanted_.of) {
      case Expectation::Of::Position: return of_body("wrong-position", "be at");
      case Expectation::Of::Velocity: return of_body("wrong-velocity", "have the velocity");
      case Expectation::Of::Hp: return of_body("wrong-hp", "have an hp of");
      case Expectation::Of::Absent: return of_body("not-absent", "be absent");
      case Expectation::Of::Event: return of_events();
      case Expectation::Of::Steps: return of_frames("wrong-steps", "a number of steps of");
      case Expectation::Of::Alpha: return of_frames("wrong-alpha", "an alpha of");
      case Expectation::Of::Ticks: return of_tick_count();
      case Expectation::Of::Render: return of_drawing();
    }
    return std::nullopt;
  }

  // False once it has turned out that the trace leaves out a velocity, as an engine may.
  bool could_tell() const { return could_tell_; }

 private:
  int tick_count() const { return static_cast<int>(trace_.ticks.size()); }

  int last_tick_of_frame(std::size_t frame) const {
    int tick = 0;
    for (std::size_t i = 0; i < frame; ++i) tick += trace_.frames[i].steps;
    return tick;
  }

  double error_of(std::size_t index, double actual) const {
    return std::abs(actual - wanted_.values[index].value_or(actual));
  }

  // Such as "[96, any] to within 0.01".
  std::string wanted_text() const {
    std::vector<std::string> parts;
    parts.reserve(wanted_.values.size());
    for (const std::optional<double>& value : wanted_.values)
      parts.push_back(value ? fmt::format("{}", *value) : "any");
    const std::string text = parts.size() == 1 ? parts[0] : fmt::format("[{}]", fmt::join(parts, ", "));
    return fmt::format("{} to within {}", text, wanted_.within);
  }

  std::optional<Violation> compare(Violation fault, Vec2 actual, const char* unit) const {
    const double error = std::max(error_of(0, actual.x), error_of(1, actual.y));
    if (error <= wanted_.within) return std::nullopt;
    fault.message += fmt::format("the engine has [{}, {}]", actual.x, actual.y);
    fault.unit = unit;
    fault.size = fault.unit.empty() ? 0 : error;
    return fault;
  }

  static Violation ending_in(Violation fault, std::string_view actual) {
    fault.message += actual;
    return fault;
  }

  std::optional<Violation> of_body(const char* kind, std::string_view verb) {
    const bool wants_absent = wanted_.of == Expectation::Of::Absent;
    Violation fault{.kind = kind,
                    .message = fmt::format("after tick {}, body {} should {}{}, but ", wanted_.at, wanted_.id, verb,
                                           wants_absent ? "" : " " + wanted_text()),
                    .tick = std::min(wanted_.at, tick_count()),
                    .ids = {wanted_.id}};
    if (wanted_.at > tick_count()) return ending_in(fault, "the run has only " + counted(trace_.ticks.size(), "tick"));
    const std::vector<BodyState>& bodies = trace_.ticks[wanted_.at - 1].bodies;
    const auto body = std::ranges::find(bodies, wanted_.id, &BodyState::id);
    if (body == bodies.end()) return wants_absent ? std::nullopt : std::optional(ending_in(fault, "it is absent"));
    if (wants_absent) return ending_in(fault, fmt::format("it is at [{}, {}]", body->position.x, body->position.y));
    if (wanted_.of == Expectation::Of::Position) return compare(fault, body->position, "px");
    if (wanted_.of == Expectation::Of::Velocity) {
      could_tell_ = body->velocity.has_value();
      return could_tell_ ? compare(fault, *body->velocity, "") : std::nullopt;
    }
    if (!body->hp) return ending_in(fault, "the engine reports none");
    fault.size = error_of(0, *body->hp);
    fault.unit = "hp";
    if (fault.size <= wanted_.within) return std::nullopt;
    return ending_in(fault, fmt::format("the engine has {}", *body->hp));
  }

  std::optional<Violation> of_drawing() const {
    const Violation fault{.kind = "wrong-drawing",
                          .message = fmt::format("in frame {}, body {} should be drawn at {}, but ", wanted_.at,
                                                 wanted_.id, wanted_text()),
                          .tick = last_tick_of_frame(wanted_.at),
                          .ids = {wanted_.id}};
    const std::vector<Drawn>& render = trace_.frames[wanted_.at - 1].render;
    const auto drawn = std::ranges::find(render, wanted_.id, &Drawn::id);
    return drawn == render.end() ? ending_in(fault, "it is not drawn") : compare(fault, drawn->position, "px");
  }

  std::optional<Violation> of_frames(const char* kind, std::string_view what) const {
    const bool of_steps = wanted_.of == Expectation::Of::Steps;
    for (std::size_t i = 0; i < trace_.frames.size(); ++i) {
      const std::optional<double> actual = of_steps ? trace_.frames[i].steps : trace_.frames[i].alpha;
      if (!wanted_.values[i] || (actual && error_of(i, *actual) <= wanted_.within)) continue;
      return Violation{.kind = kind,
                       .message = fmt::format("frame {} should have {} {}, but has {}", i + 1, what, *wanted_.values[i],
                                              actual ? fmt::format("{}", *actual) : "none"),
                       .tick = last_tick_of_frame(i + 1),
                       .size = of_steps ? error_of(i, *actual) : 0,
                       .unit = of_steps ? "steps" : ""};
    }
    return std::nullopt;
  }

  std::optional<Violation> of_tick_count() const {
    const double error = error_of(0, tick_count());
    if (error <= wanted_.within) return std::nullopt;
    return Violation{
        .kind = "wrong-tick-count",
        .message = fmt::format("the number of ticks should be {}, but is {}", *wanted_.values[0], tick_count()),
        .tick = tick_count(),
        .size = error,
        .unit = "steps"};
  }

  // The fault is placed at the first event too many, or else at the end of the run.
  std::optional<Violation> of_events() const {
    Violation fault{.kind = "wrong-event-count", .tick = tick_count()};
    int count = 0;
    for (int tick = 1; tick <= tick_count(); ++tick) {
      for (const Event& event : trace_.ticks[tick - 1].events) {
        if (matches_pattern(event, wanted_.event) && ++count > *wanted_.values[0])
          fault.tick = std::min(fault.tick, tick);
      }
    }
    if (error_of(0, count) <= wanted_.within) return std::nullopt;
    for (const std::optional<BodyId>& id : {wanted_.event.id, wanted_.event.other}) {
      if (id) fault.ids.push_back(*id);
    }
    return ending_in(fault, fmt::format("the number of {} should be {}, but is {}", describe_pattern(wanted_.event),
                                        *wanted_.values[0], count));
  }

  const Expectation& wanted_;
  const Trace& trace_;
  bool could_tell_ = true;
};

class Expectations final : public Property {
 public:
  std::string_view name() const override { return "expectations"; }
  std::string_view summary() const override { return "a scenario's own `expect` list holds"; }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& engine) const override {
    if (scenario.expect.empty() || why_unfit_for_expectations(scenario, engine)) return {};
    return {scenario};
  }

  // A violation is not marked as exercised here. If the runner drops it because a body left the engine's limits, the
  // case then counts as unjudged, and not as one that held.
  Judgement judge(std::span<const Run> runs, const Greeting& /*engine*/) const override {
    bool judged_all = !runs.front().scenario.expect.empty();
    for (const Expectation& wanted : runs.front().scenario.expect) {
      ExpectationJudge one(wanted, runs.front().trace);
      if (std::optional<Violation> violation = one.violation()) return {.violation = std::move(violation)};
      judged_all = judged_all && one.could_tell();
    }
    return {.exercised = judged_all};
  }
};

}  // namespace

const Property& expectations() {
  static const Expectations property;
  return property;
}

std::optional<std::string> why_unfit_for_expectations(const Scenario& scenario, const Greeting& engine) {
  for (const Expectation& wanted : scenario.expect) {
    const bool is_of_drawing = wanted.of == Expectation::Of::Alpha || wanted.of == Expectation::Of::Render;
    if (!is_of_drawing && wanted.of != Expectation::Of::Event) continue;
    if (auto reason = lacks_feature(engine, {is_of_drawing ? Feature::Render : Feature::Events})) return reason;
  }
  if (const auto reason = misfit(scenario, engine)) return "the engine cannot be sent it: " + *reason;
  return std::nullopt;
}

}  // namespace tickcheck
