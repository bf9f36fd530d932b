// Whether the engine has the features that it names. How well they work is for the properties to judge, so most of
// these ask only that using the feature changes something.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/doctor/examinations.hpp"
#include "model/names.hpp"
#include "model/rect.hpp"

namespace tickcheck::doctor {
namespace {

template <typename Change>
bool makes_a_difference(EngineUnderTest& engine, Scenario scenario, Change change) {
  const Trace without = engine.run(scenario);
  change(scenario);
  return distance_between(without, engine.run(scenario)) > engine.greeting().epsilon;
}

bool takes_input(EngineUnderTest& engine, Input input) {
  input.tick = 1;
  return makes_a_difference(engine, engine.flight(), [&](Scenario& scenario) { scenario.inputs = {input}; });
}

bool heeds_mover(EngineUnderTest& engine, Scenario scenario, void (*change)(Body&)) {
  return makes_a_difference(engine, std::move(scenario), [&](Scenario& each) { change(each.bodies[0]); });
}

bool heeds_wall(EngineUnderTest& engine, void (*change)(Body&)) {
  return makes_a_difference(engine, engine.approach(), [&](Scenario& each) { change(each.bodies[1]); });
}

bool has_pairs(EngineUnderTest& engine) {
  const Scenario both = engine.meeting();
  const Trace together = engine.run(both);
  return std::ranges::any_of(both.bodies, [&](const Body& body) {
    Scenario alone = both;
    alone.bodies = {body};
    const Vec2 stray = last_position(together, body.id) - last_position(engine.run(alone), body.id);
    return largest_part(stray) > engine.unit() + engine.greeting().epsilon;
  });
}

bool has_layers(EngineUnderTest& engine) {
  return makes_a_difference(engine, engine.approach(), [](Scenario& scenario) {
    scenario.bodies[0].mask = 1;
    scenario.bodies[1].layer = scenario.bodies[1].mask = 2;
  });
}

bool has_loop(EngineUnderTest& engine) {
  const Scenario scenario = engine.framed(engine.flight());
  const Trace trace = engine.run(scenario);
  if (std::ssize(trace.ticks) > 100 * std::ssize(*scenario.frames_ms) ||
      std::ranges::all_of(trace.frames, [](const Frame& frame) { return frame.steps > 3; })) {
    throw Mistaken("units", "frames of one step's length each run many steps: frames_ms is in milliseconds");
  }
  return !trace.ticks.empty();
}

// Head on, into a body at rest, out of an overlap, and in a bounce: an engine may weigh bodies in any one of these.
bool has_mass(EngineUnderTest& engine) {
  std::vector<Scenario> scenes(3, engine.meeting());
  scenes[1].bodies[1].velocity = {};
  if (engine.greeting().clock != ClockKind::Variable) {
    // The pusher stops, which shows what speed it has handed on.
    scenes[1].inputs = {{.tick = scenes[1].ticks * 3 / 4, .id = mover_id, .action = Action::Velocity}};
  }
  scenes[2].bodies[1].box.position.x = 50 * engine.unit();
  if (engine.greeting().has(Feature::Materials)) {
    for (Body& body : scenes.emplace_back(engine.meeting()).bodies) body.restitution = 0.5;
  }
  return !engine.greeting().has(Feature::Pairs) || std::ranges::any_of(scenes, [&](const Scenario& scene) {
    return heeds_mover(engine, scene, [](Body& body) { body.mass = 10; }) ||
           heeds_mover(engine, scene, [](Body& body) { body.mass = 0.1; });
  });
}

bool has_damage(EngineUnderTest& engine) {
  const auto hurts = [&](Scenario scenario) {
    scenario.bodies[0].hp = 1000;
    scenario.bodies[1].damage = 3;
    const Trace trace = engine.run(scenario);
    const BodyState* state = find_state(trace, scenario.ticks);
    return state != nullptr && state->hp.value_or(1000) < 1000;
  };
  Scenario lower_id = engine.approach();  // a fault that depends on the ids is for `check` to find
  lower_id.bodies[1].id = mover_id - 1;
  return hurts(engine.approach()) || hurts(lower_id) ||
         (engine.greeting().has(Feature::Pairs) && hurts(engine.meeting()));
}

bool has_events(EngineUnderTest& engine) {
  const auto reports = [&](const Scenario& scenario) {
    return std::ranges::any_of(engine.run(scenario).ticks, [](const Tick& tick) { return !tick.events.empty(); });
  };
  Scenario scenario = engine.approach();
  if (engine.greeting().has(Feature::Kill) && engine.greeting().clock != ClockKind::Variable) {
    scenario.inputs = {{.tick = scenario.ticks, .id = mover_id, .action = Action::Kill}};
  }
  if (reports(scenario)) return true;
  scenario.bodies[1].sensor = engine.greeting().has(Feature::Sensors);
  return reports(scenario) || reports(engine.meeting());
}

bool has_kinematic(EngineUnderTest& engine) {
  Scenario scenario = engine.approach();
  scenario.bodies[0].kind = Kind::Kinematic;
  const Trace trace = engine.run(scenario);
  return find_state(trace, 1) != nullptr && deepest_penetration(scenario, trace) > 15 * engine.unit();
}

bool has_materials(EngineUnderTest& engine) {
  return heeds_mover(engine, engine.flight(), [](Body& body) { body.drag = 2; }) ||
         makes_a_difference(engine, engine.approach(), [](Scenario& scenario) {
           for (Body& body : scenario.bodies) body.restitution = 0.9;
         });
}

bool has_spawn(EngineUnderTest& engine) {
  Body body = engine.meeting().bodies[1];
  return takes_input(engine, {.id = body.id, .action = Action::Spawn, .body = body});
}

bool has_changing_walls(EngineUnderTest& engine) {
  const Scenario walled = engine.approach();
  const Body& wall = walled.bodies[1];
  const bool spawns = engine.greeting().has(Feature::Spawn);
  if (spawns && takes_input(engine, {.id = wall.id, .action = Action::Spawn, .body = wall})) return true;
  if (!engine.greeting().has(Feature::Kill)) return !spawns;
  return makes_a_difference(engine, walled, [&](Scenario& scenario) {
    scenario.inputs = {{.tick = 1, .id = wall.id, .action = Action::Kill}};
  });
}

bool has_frame_inputs(EngineUnderTest& engine) {
  return makes_a_difference(engine, engine.framed(engine.flight()), [](Scenario& scenario) {
    scenario.inputs = {{.frame = 2, .id = mover_id, .action = Action::Velocity}};
  });
}

bool has_time_control(EngineUnderTest& engine) {
  return makes_a_difference(engine, engine.framed(engine.flight()),
                            [](Scenario& scenario) { scenario.time_scales = {{2, 0.5}}; });
}

bool has_rollback(EngineUnderTest& engine) {
  return makes_a_difference(engine, engine.flight(), [](Scenario& scenario) { scenario.rewinds = {{5, 2}}; });
}

bool has_render(EngineUnderTest& engine) {
  const Scenario scenario = engine.framed(engine.flight());
  const Trace trace = engine.run(scenario);
  const Frame& frame = trace.frames.back();
  if (!frame.alpha || frame.render.empty()) return false;
  const double drawn = frame.render[0].position.x;
  if (std::abs(drawn - last_position(trace).x) <= 2 * (engine.speed() / scenario.tick_hz + engine.unit())) return true;
  throw Mistaken(
      "render",
      fmt::format("a body at {} is drawn at {}: `render` gives top-left corners in pixels, as `position` does",
                  show(last_position(trace)), show(frame.render[0].position)));
}

bool has_ai(EngineUnderTest& engine) {
  return makes_a_difference(engine, engine.meeting(), [&](Scenario& scenario) {
    scenario.bodies[0].ai = Ai{other_id, 200 * engine.unit(), engine.unit(), engine.speed() / 2};
  });
}

struct FeatureProbe {
  Feature feature;
  bool (*is_there)(EngineUnderTest&);
  const char* symptom;
};

// Gravity is examined with the settings.
constexpr FeatureProbe feature_probes[] = {
    {Feature::Loop, has_loop, "its frames run no steps (frames_ms is in milliseconds)"},
    {Feature::Pairs, has_pairs, "two slow bodies pass through each other"},
    {Feature::Kill,
     [](EngineUnderTest& engine) { return takes_input(engine, {.id = mover_id, .action = Action::Kill}); },
     "a killed body goes on as before"},
    {Feature::Mass, has_mass, "a body ten times as heavy or light collides as before"},
    {Feature::Damage, has_damage, "a body that is hit reports no loss of `hp`"},
    {Feature::Events, has_events, "a collision gives no event"},
    {Feature::Kinematic, has_kinematic, "a kinematic body does not move on through a wall"},
    {Feature::Materials, has_materials, "neither drag nor restitution changes anything"},
    {Feature::Layers, has_layers, "a wall on another layer still blocks"},
    {Feature::Sensors,
     [](EngineUnderTest& engine) { return heeds_wall(engine, [](Body& wall) { wall.sensor = true; }); },
     "a sensor blocks as a wall does"},
    {Feature::OneWay,
     [](EngineUnderTest& engine) { return heeds_wall(engine, [](Body& wall) { wall.one_way = true; }); },
     "a one-way solid blocks from the side"},
    {Feature::Teleport,
     [](EngineUnderTest& engine) { return takes_input(engine, {.id = mover_id, .action = Action::Teleport}); },
     "a teleport does nothing"},
    {Feature::Spawn, has_spawn, "a spawned body is never listed"},
    {Feature::ChangingWalls, has_changing_walls, "killing or spawning a wall changes nothing"},
    {Feature::FrameInputs, has_frame_inputs, "an input with a `frame` does nothing"},
    {Feature::TimeControl, has_time_control, "a time scale of 0.5 changes nothing"},
    {Feature::Rollback, has_rollback, "a rewind repeats no tick"},
    {Feature::Render, has_render, "its frames lack `alpha` or `render`"},
    {Feature::Ai, has_ai, "a body with `ai` moves as one without"},
    {Feature::LocalTime,
     [](EngineUnderTest& engine) {
       return heeds_mover(engine, engine.flight(), [](Body& body) { body.time_rate = 0.5; });
     },
     "a time_rate of 0.5 changes nothing"},
};

void probe_feature(const FeatureProbe& probe, EngineUnderTest& engine, Remarks& remarks) {
  const auto lacks = [&](std::string_view symptom) {
    remarks.push_back(
        {Severity::Mistake, "feature",
         fmt::format(
             "it names the feature `{}`, but {}. Pass the feature on to the engine, or take it out of the greeting",
             name_of(probe.feature), symptom)});
  };
  try {
    if (!probe.is_there(engine)) lacks(probe.symptom);
  } catch (const NotTried& reason) {
    remarks.push_back({Severity::Doubt, "feature",
                       fmt::format("the feature `{}` could not be tried: {}", name_of(probe.feature), reason.what())});
  } catch (const Mistaken& mistake) {
    mistake.remark().kind == "trace" ? lacks(mistake.what()) : remarks.push_back(mistake.remark());
  } catch (const EngineFault& fault) {
    remarks.push_back({Severity::Mistake, "feature",
                       fmt::format("it names the feature `{}`, but gives no trace when that is used: {}",
                                   name_of(probe.feature), fault.what())});
  }
}

}  // namespace

void examine_features(EngineUnderTest& engine, Remarks& remarks) {
  for (const FeatureProbe& probe : feature_probes) {
    if (engine.greeting().has(probe.feature)) probe_feature(probe, engine, remarks);
  }
  const bool takes_two = engine.greeting().limits.max_movers.value_or(2) >= 2;
  if (takes_two && !engine.greeting().has(Feature::Pairs) && has_pairs(engine)) {
    throw Mistaken("feature", "two dynamic bodies collide, but it does not name the feature `pairs`");
  }
}

}  // namespace tickcheck::doctor
