// What an adapter does with a scenario before its engine sees it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "app/doctor/examinations.hpp"
#include "model/rect.hpp"

namespace tickcheck::doctor {
namespace {

// It shows a leftover body, wall, count of ticks or part of a step.
Scenario sensitive_scenario(const EngineUnderTest& engine) {
  Scenario scenario = engine.flight();
  scenario.inputs = {{.tick = 1, .id = mover_id, .action = Action::Velocity, .value = {engine.speed() * 0.9, 0}}};
  return scenario;
}

struct Sample {
  Trace stepped;
  Trace framed;

  double distance_to(const Sample& other) const {
    const bool same_steps = std::ranges::equal(framed.frames, other.framed.frames, {}, &Frame::steps, &Frame::steps);
    if (!same_steps) return std::numeric_limits<double>::infinity();
    return std::max(distance_between(stepped, other.stepped), distance_between(framed, other.framed));
  }
};

Sample take_sample(EngineUnderTest& engine) {
  Sample sample{engine.run(sensitive_scenario(engine))};
  if (!engine.greeting().has(Feature::Loop)) return sample;
  Scenario uneven = engine.framed(sensitive_scenario(engine));
  for (double& frame_ms : *uneven.frames_ms) frame_ms = 1000 / std::ceil(1000 / frame_ms * 1.37);
  try {
    sample.framed = engine.run(uneven);
  } catch (const EngineFault&) {
    return sample;  // left to the examination of the features
  } catch (const Mistaken&) {
    return sample;
  }
  return sample;
}

void leave_traces(EngineUnderTest& engine) {
  Scenario scenario = engine.rest().gravity.x == 0 ? engine.approach() : engine.flight();
  for (Body& body : scenario.bodies) body.id += 100;
  engine.run(scenario);
}

// A pile-up with no two distances alike, so that ids break no ties.
Scenario pile_up(const EngineUnderTest& engine) {
  constexpr Vec2 places[] = {{40, 70}, {61, 75}, {85, 66}, {112, 73}, {66, 103}};
  constexpr Vec2 headings[] = {{1, 0.05}, {0.31, -0.11}, {-0.43, 0.17}, {-0.97, 0.03}, {0.13, -0.71}};
  Scenario scenario = engine.rest();
  const Body model = scenario.bodies[0];
  scenario.bodies.clear();
  for (const int i : {2, 0, 4, 1, 3}) {
    scenario.bodies.push_back(
        {.id = 11 + i, .box = {places[i] * engine.unit(), model.box.size}, .velocity = headings[i] * engine.speed()});
  }
  return scenario;
}

constexpr BodyId mirrored(BodyId id) { return 26 - id; }

Trace run_with_mirrored_ids(EngineUnderTest& engine, Scenario scenario) {
  for (Body& body : scenario.bodies) body.id = mirrored(body.id);
  Trace trace = engine.run(scenario);
  for (Tick& tick : trace.ticks) {
    for (BodyState& state : tick.bodies) state.id = mirrored(state.id);
  }
  return trace;
}

// The first tick in which the body is not where it is without the input; 0 if there is none.
int first_tick_apart(const Trace& with, const Trace& without) {
  for (int tick = 1; tick <= std::ssize(with.ticks); ++tick) {
    if (std::abs(position_at(with, tick).x - position_at(without, tick).x) > 1e-3) return tick;
  }
  return 0;
}

// Two inputs in one tick tell setting a velocity from adding to it. They are given to a body at rest, which should then
// go as one that starts with that speed does, however the engine brakes.
void examine_input(EngineUnderTest& engine, Remarks& remarks, Action action, std::string_view name) {
  Scenario scenario = engine.rest();
  const Trace without = engine.run_coasting(scenario);
  const int tick = engine.greeting().clock == ClockKind::Variable ? 1 : 3;
  const Vec2 half{engine.speed() / 2, 0};
  scenario.inputs = {
      {.tick = tick, .id = mover_id, .action = action, .value = half},
      {.tick = tick, .id = mover_id, .action = action, .value = action == Action::Velocity ? half * 2 : half}};
  const Trace with = engine.run_coasting(scenario);
  const int acted = first_tick_apart(with, without);
  if (acted == 0) throw Mistaken("inputs", fmt::format("the input `{}` does nothing. Every engine must take it", name));
  const int ticks = scenario.ticks - acted + 1;
  const double wanted = position_at(engine.run_coasting(engine.flight()), ticks).x - position_at(without, ticks).x;
  const double share = (last_position(with).x - last_position(without).x) / wanted;
  if (std::abs(share - 1) > 0.3) {
    remarks.push_back(
        {Severity::Doubt, "inputs",
         fmt::format("after two `{}` inputs in one tick, a body goes {:.3g} times as far as it should. `velocity` "
                     "sets a speed and `impulse` adds to it, once, in px/s and whatever the mass",
                     name, share)});
  } else if (acted != tick && engine.speed() / scenario.tick_hz >= engine.unit()) {
    remarks.push_back({Severity::Doubt, "inputs",
                       fmt::format("the input `{}` of tick {} acts in tick {}. Ticks count from 1, and inputs come "
                                   "before the step. If the adapter does that, the delay is the engine's",
                                   name, tick, acted)});
  }
}

void examine_tick_rate(EngineUnderTest& engine) {
  Scenario scenario = engine.flight();
  const double start = scenario.bodies[0].box.position.x;
  const Trace usual = engine.run_coasting(scenario);
  scenario.tick_hz *= 2;
  const Trace halved = engine.run_coasting(scenario);
  if (last_position(halved).x - start < 0.75 * (last_position(usual).x - start)) return;
  // A braked body may come to rest in the same place at either rate.
  if (engine.greeting().damping && std::abs(position_at(halved, 2).x - position_at(usual, 2).x) > 1e-3) return;
  throw Mistaken("tick-rate", R"(tick_hz is ignored. Pass it on, or declare "fixed": {"tick_hz": 60})");
}

void examine_gravity(EngineUnderTest& engine) {
  Scenario scenario = engine.rest();
  const double seconds = scenario.ticks / scenario.tick_hz;
  scenario.gravity = {0, 2 * engine.speed() / seconds};
  const double start = scenario.bodies[0].box.position.y;
  const Trace trace = engine.run_coasting(scenario);
  const double ratio = (last_position(trace).y - start) / (free_position(scenario, scenario.ticks).y - start);
  if (std::abs(ratio - 1) < 0.25 || begins_to_fall_rightly(scenario, trace)) return;
  if (engine.thrust().y > 0 && ratio >= 0 && ratio < 1) return;  // its braking works against a fall too
  if (ratio == 0) throw Mistaken("feature", "it names the feature `gravity`, but a body does not fall");
  if (ratio < 0) throw Mistaken("y-up", "under a gravity with a positive y, a body rises: y points down, not up");
  throw Mistaken("units", fmt::format("a body falls {:.4g} times as far as it should: gravity is in pixels a second "
                                      "squared, not in metres or by the tick",
                                      ratio));
}

}  // namespace

void examine_fresh_start(EngineUnderTest& engine, Remarks& remarks) {
  const Sample first = take_sample(engine);
  leave_traces(engine);
  const double apart = std::max(first.distance_to(take_sample(engine)), first.distance_to(take_sample(engine)));
  if (apart <= engine.greeting().epsilon) return;
  for (int again = 0; again < 2; ++again) {
    engine.restart();
    if (first.distance_to(take_sample(engine)) <= engine.greeting().epsilon) continue;
    remarks.push_back(
        {Severity::Doubt, "random",
         R"(two fresh starts give other traces for one scenario. Seed any random numbers and freeze any wall clock, or declare an "epsilon". Else it is the engine's fault, which `determinism` will show)"});
    return;
  }
  throw Mistaken("state-kept",
                 "state is kept between scenarios: one gives another trace once others have run. Make the world, the "
                 "count of ticks, the loop's unspent time and any random seed anew for each");
}

void examine_inputs(EngineUnderTest& engine, Remarks& remarks) {
  examine_input(engine, remarks, Action::Velocity, "velocity");
  examine_input(engine, remarks, Action::Impulse, "impulse");
}

void examine_settings(EngineUnderTest& engine, Remarks& /*remarks*/) {
  const Greeting& greeting = engine.greeting();
  if (!greeting.fixed.tick_hz) examine_tick_rate(engine);
  if (greeting.has(Feature::Gravity) && !greeting.fixed.gravity) examine_gravity(engine);
}

// An engine may well go by id itself, and then is right to. So this is never more than a doubt.
void examine_creation_order(EngineUnderTest& engine, Remarks& remarks) {
  Scenario scenario = pile_up(engine);
  const Trace trace = engine.run(scenario);
  if (!std::ranges::is_sorted(trace.ticks.front().bodies, {}, &BodyState::id)) return;
  const bool ids_matter = distance_between(trace, run_with_mirrored_ids(engine, scenario)) > engine.greeting().epsilon;
  std::ranges::reverse(scenario.bodies);
  if (distance_between(trace, engine.run(scenario)) > engine.greeting().epsilon) return;
  if (!ids_matter)
    throw NotTried("its bodies come back sorted by id, which hides it. They must be created in list order");
  remarks.push_back({Severity::Doubt, "sorted",
                     "the bodies seem to be sorted by id: a pile-up depends on their ids, and not on their order. If "
                     "it is the adapter that sorts them, or keeps them in a map by id, it hides a fault from "
                     "order-independence: create them in list order"});
}

}  // namespace tickcheck::doctor
