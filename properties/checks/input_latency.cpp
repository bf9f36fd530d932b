#include <fmt/core.h>

#include "checks/builtin.hpp"
#include "checks/flight/dead_reckoning.hpp"
#include "checks/judging/ai.hpp"
#include "checks/judging/animation.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view input_in_flight = "an input to a body that meets nothing";
constexpr std::string_view jump_from_a_floor = "a jump from a floor";
constexpr std::string_view press_without_step = "a key press in a frame of no steps";
constexpr std::string_view body_is_placed = "a spawn or a teleport";
constexpr std::string_view flight_with_drag = "a flight with drag";
constexpr std::string_view target_is_sighted = "an AI that first sees its target";

// A spawn or a kill that does not show in its own tick.
std::optional<Violation> judge_presence(const Timeline& timeline, FlightsSeen& seen) {
  for (int tick = 1; tick <= timeline.ticks(); ++tick) {
    const auto fault = [&](const char* kind, BodyId id, const std::string& what) {
      return Violation{.kind = kind, .message = fmt::format("body {} {}", id, what), .tick = tick, .ids = {id}};
    };
    for (const BodyState& listed : timeline.trace().ticks[tick - 1].bodies) {
      const int mover = timeline.find(listed.id);
      if (mover < 0 || mover >= timeline.movers()) continue;
      const Actor& actor = timeline.actor(mover);
      seen.placing = seen.placing || tick == actor.born;
      if (tick < actor.born) {
        return fault("spawn-mistimed", listed.id, fmt::format("is in the world after tick {}, before its spawn", tick));
      }
      if (tick == actor.killed) {
        return fault("kill-mistimed", listed.id,
                     fmt::format("is killed in tick {}, but is still there after it", tick));
      }
    }
    for (const TimedInput& timed : timeline.inputs(tick)) {
      const Actor& actor = timeline.actor(timed.actor);
      if (timed.input->action != Action::Spawn || timed.actor >= timeline.movers()) continue;
      // One with hp may have died at once, unless it is listed later.
      const bool may_be_dead =
          actor.body->hp && (tick == timeline.ticks() || timeline.state(tick + 1, timed.actor) == nullptr);
      if (timeline.state(tick, timed.actor) != nullptr || tick >= std::min(actor.killed, actor.lost) || may_be_dead)
        continue;
      return fault("spawn-mistimed", actor.id(), fmt::format("is spawned in tick {}, but is not there after it", tick));
    }
  }
  return std::nullopt;
}

const char* kind_of(const Stray& stray) {
  switch (stray.cause) {
    case Stray::Cause::Input: return "input-mistimed";
    case Stray::Cause::Placing: return "placement-mistimed";
    default: return "strays-in-flight";
  }
}

std::string explanation_of(const Stray& stray) {
  switch (stray.cause) {
    case Stray::Cause::Input: return fmt::format("its inputs make it {:.4g} px: {}", stray.expected, stray.mistiming);
    case Stray::Cause::Placing:
      return fmt::format("{:.4g} px was due: a spawn or a teleport must act at the start of its tick, before the move",
                         stray.expected);
    default:
      return fmt::format(
          "free flight makes it {:.4g} px, and it met nothing: its velocity, gravity, drag or time step is off{}",
          stray.expected, stray.after_collision ? ", or an earlier collision still moves it" : "");
  }
}

Violation violation_of(const Timeline& timeline, const Stray& stray) {
  const BodyId id = timeline.actor(stray.mover).id();
  return {.kind = kind_of(stray),
          .message = fmt::format("in tick {} the {} position of body {} changed by {:.4g} px{}, where {}", stray.tick,
                                 stray.axis == 0 ? 'x' : 'y', id, stray.moved,
                                 stray.placed ? " from where it was put" : "", explanation_of(stray)),
          .tick = stray.tick,
          .ids = {id},
          .size = std::abs(stray.moved - stray.expected),
          .unit = "px"};
}

class InputLatency final : public Property {
 public:
  std::string_view name() const override { return "input-latency"; }
  std::string_view summary() const override {
    return "an input shows in its own tick, exactly once, nothing else turns a body in flight, and AI and animation "
           "keep up";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Inputs, .frames_share = 0.6, .least_ticks = 4});
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline timeline(runs.front(), engine);
    auto [seen, stray] = reckon_flights(timeline);
    Judgement judgement{.violation = judge_presence(timeline, seen), .margin = seen.margin};
    if (stray && (!judgement.violation || stray->tick < judgement.violation->tick)) {
      judgement.violation = violation_of(timeline, *stray);
    }
    judgement.exercised = seen.input || seen.placing;
    for (int mover = 0; mover < timeline.movers() && !judgement.violation; ++mover) {
      const Judgement animation = judge_animation(timeline, mover);
      const Judgement sighting = judge_first_sighting(timeline, mover);
      judgement.exercised = judgement.exercised || animation.exercised;
      judgement.violation = animation.violation ? animation.violation : sighting.violation;
      mark_reached(judgement, target_is_sighted, sighting.exercised);
    }
    mark_reached(judgement, input_in_flight, seen.input);
    mark_reached(judgement, jump_from_a_floor, seen.jump);
    mark_reached(judgement, press_without_step, seen.press);
    mark_reached(judgement, body_is_placed, seen.placing);
    mark_reached(judgement, flight_with_drag, seen.drag);
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    using enum Feature;
    const bool fixed_step = engine.clock != ClockKind::Variable;
    return those_that_apply({{input_in_flight},
                             {jump_from_a_floor, !engine.damping},
                             {press_without_step, engine.has(Loop) && engine.has(FrameInputs) && fixed_step},
                             {body_is_placed, engine.has(Spawn) || engine.has(Teleport)},
                             {flight_with_drag, engine.has(Materials)},
                             {target_is_sighted, engine.has(Ai)}});
  }
};

}  // namespace

const Property& input_latency() {
  static const InputLatency property;
  return property;
}

}  // namespace tickcheck
