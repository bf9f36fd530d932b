// no-dead-updates, input-latency, sensors-fire, crushes and rollback. At 60 Hz, 600 px/s is 10 px a tick.
#include "properties/engines/mutant/witness.hpp"

namespace tickcheck::sketch {
namespace {

std::vector<Witness> death_witnesses() {
  const Body runner = mover(1, {0, 0, 4, 4}, {600, 0});
  const Body crate = mover(2, {6, 0, 4, 4});
  const Body spikes = harmful(wall(2, {6, 0, 4, 2}), 1);
  const Body bystander = mover(2, {0, 100, 4, 4});
  const Body ground = wall(3, {-50, 4, 200, 4});
  const auto killing = [](BodyId id, const std::vector<Body>& bodies) {
    return Scenario{.bodies = bodies, .inputs = {kill(1, id)}, .ticks = 1};
  };
  return {
      {"kill-a-tick-late", killing(1, {runner}), is_listed_at_the_end(1)},
      {"corpse-blocks", {.bodies = {runner, crate}, .inputs = {kill(1, 2)}, .ticks = 2}, ends_away_from(1, {20, 0})},
      {"dead-wall-blocks", killing(2, {runner, spikes}), ends_away_from(1, {10, 0})},
      {"corpse-thinks", killing(1, {with(runner, &Body::ai, Ai{2}), bystander}), count_is_not(EventType::Update, 0)},
      {"zero-hp-survives", {.bodies = {mortal(runner, 1), spikes}, .ticks = 2}, is_listed_at_the_end(1)},
      {"dies-once-a-hit",
       {.bodies = {mortal(runner, 1), spikes, harmful(wall(3, {6, 2, 4, 2}), 1)}, .ticks = 1},
       count_is_not(EventType::Died, 1)},
      {"removal-skips-next", killing(2, {bystander, runner}), ends_away_from(1, {10, 0})},
      {"removal-repeats-last", killing(2, {bystander, runner}), ends_away_from(1, {10, 0})},
      {"stale-id-reaches-heir",
       {.bodies = {runner}, .inputs = {kill(1, 1), spawn(2, bystander), impulse(3, 1, {600, 0})}, .ticks = 3},
       ends_away_from(2, {0, 100})},
      {"deaths-once-a-frame",
       {.bodies = {mortal(runner, 1), spikes}, .frames_ms = Frames{51}},
       trace_shows([](const Trace& trace) { return find_state(trace.ticks.at(1), 1) != nullptr; })},
      {"exit-on-death",
       {.bodies = {runner, sensor(2, {0, 0, 100, 4})}, .inputs = {kill(2, 1)}, .ticks = 2},
       count_is_not(EventType::Exit, 0)},
      {"ai-chases-corpse", killing(2, {with(runner, &Body::ai, Ai{2}), bystander}),
       trace_shows([](const Trace& trace) { return last(trace, 1).state != "idle"; })},
      {"idle-ai-steers-for-corpse", killing(2, {with(runner, &Body::ai, Ai{2}), bystander}), ends_over(1, 1, 0)},
      {"corpse-trips-walkers",
       {.gravity = {0, 980}, .bodies = {runner, ground, wall(2, {16, 0, 4, 4})}, .inputs = {kill(1, 2)}, .ticks = 2},
       ends_away_from(1, {20, 0})},
      {"sleeper-left-hanging",
       {.gravity = {0, 980}, .bodies = {mover(1, {0, 0, 4, 4}), ground}, .inputs = {kill(40, 3)}, .ticks = 50},
       ends_under(1, 1, 10)},
  };
}

std::vector<Witness> input_witnesses() {
  const Body hero = mover(1, {0, 0, 4, 4});
  const Body runner = mover(1, {0, 0, 4, 4}, {600, 0});
  const Body slowed = with(runner, &Body::time_rate, 0.5);
  const Body ground = wall(2, {-50, 4, 80, 4});
  const Input push = impulse(1, 1, {600, 0});
  const Input halt{.tick = 1, .id = 1, .action = Action::Velocity};
  const Input key = key_press(1, 1, {600, 0});
  const Symptom misses_ten = ends_away_from(1, {10, 0});
  return {
      {"inputs-a-tick-late", {.bodies = {hero}, .inputs = {push}, .ticks = 1}, misses_ten},
      {"impulse-after-move", {.bodies = {hero}, .inputs = {push}, .ticks = 1}, misses_ten},
      {"last-input-wins", {.bodies = {hero}, .inputs = {push, push}, .ticks = 1}, ends_away_from(1, {20, 0})},
      {"inputs-backwards", {.bodies = {hero}, .inputs = {halt, push}, .ticks = 1}, misses_ten},
      {"press-lost-in-empty-frame", {.bodies = {hero}, .inputs = {key}, .frames_ms = Frames{5, 15}}, misses_ten},
      {"press-repeats", {.bodies = {hero}, .inputs = {key}, .frames_ms = Frames{35}}, ends_away_from(1, {20, 0})},
      {"animation-lags",
       {.bodies = {with(hero, &Body::ai, Ai{2}), mover(2, {100, 0, 4, 4})}, .ticks = 1},
       trace_shows([](const Trace& trace) { return last(trace, 1).animation != last(trace, 1).state; })},
      {"spawn-waits-a-tick", {.inputs = {spawn(1, runner)}, .ticks = 1}, misses_ten},
      {"teleport-after-move", {.bodies = {runner}, .inputs = {teleport(1, 1, {0, 0})}, .ticks = 1}, misses_ten},
      {"running-jump-lost",
       {.gravity = {0, 980}, .bodies = {runner, ground}, .inputs = {impulse(2, 1, {0, -600})}, .ticks = 2},
       ends_over(1, 1, -5)},
      {"grounded-for-ever", {.gravity = {0, 980}, .bodies = {runner, ground}, .ticks = 20}, ends_under(1, 1, 10)},
      {"drag-per-tick", {.tick_hz = 10, .bodies = {with(runner, &Body::drag, 10)}, .ticks = 1}, ends_over(1, 0, 40)},
      {"drag-ignores-local-time", {.bodies = {with(slowed, &Body::drag, 60)}, .ticks = 1}, ends_under(1, 0, 3)},
      {"gravity-ignores-local-time", {.gravity = {0, 3600}, .bodies = {slowed}, .ticks = 1}, ends_over(1, 1, 0.3)},
      {"ai-ignores-sight",
       {.bodies = {with(hero, &Body::ai, Ai{2}), mover(2, {500, 0, 4, 4})}, .ticks = 1},
       ends_over(1, 0, 0)},
      {"ai-sees-last-tick",
       {.bodies = {with(hero, &Body::ai, Ai{2}), mover(2, {500, 0, 4, 4})},
        .inputs = {teleport(1, 2, {100, 0})},
        .ticks = 1},
       trace_shows([](const Trace& trace) { return last(trace, 1).state == "idle"; })},
  };
}

std::vector<Witness> sensor_witnesses() {
  const Body beam = sensor(1, {10, -50, 2, 100});
  const Body zone = sensor(3, {-50, -50, 500, 100});
  const Body shot = mover(2, {0, 0, 4, 4}, {1200, 0});
  const Body searchlight = with(platform(1, {-10, -50, 2, 100}, {1200, 0}), &Body::sensor, true);
  const Symptom not_one_enter = count_is_not(EventType::Enter, 1);
  return {
      {"sensors-unswept", {.bodies = {beam, shot}, .ticks = 2}, not_one_enter},
      {"sensors-unswept-on-y",
       {.bodies = {sensor(1, {-50, 10, 100, 2}), mover(2, {0, 0, 4, 4}, {0, 1200})}, .ticks = 2},
       not_one_enter},
      {"sensor-motion-ignored", {.bodies = {searchlight, mover(2, {0, 0, 4, 4})}, .ticks = 2}, not_one_enter},
      {"enter-every-tick", {.bodies = {zone, shot}, .ticks = 2}, not_one_enter},
      {"no-exit-in-one-tick", {.bodies = {beam, shot}, .ticks = 2}, count_is_not(EventType::Exit, 1)},
      {"silent-start-inside", {.bodies = {zone, shot}, .ticks = 2}, not_one_enter},
      {"one-sensor-at-a-time", {.bodies = {zone, beam, shot}, .ticks = 2}, count_is_not(EventType::Enter, 2)},
      {"teleport-trips-sensors",
       {.bodies = {beam, shot}, .inputs = {teleport(1, 2, {100, 0})}, .ticks = 1},
       count_is_not(EventType::Enter, 0)},
      {"spawn-tick-unsensed", {.bodies = {beam}, .inputs = {spawn(1, shot)}, .ticks = 1}, not_one_enter},
      {"kinematic-never-exits",
       {.bodies = {beam, platform(2, {8, 0, 4, 4}, {120, 0})}, .ticks = 4},
       count_is_not(EventType::Exit, 1)},
  };
}

std::vector<Witness> crush_witnesses() {
  const Body press = platform(1, {-20, 0, 20, 4}, {120, 0});
  const Body crate = mover(2, {0, 0, 4, 4});
  const Scenario squeeze{.bodies = {press, crate, wall(3, {4, 0, 4, 4})}, .ticks = 3};
  return {
      {"crushed-every-tick", squeeze, count_is_not(EventType::Crushed, 1)},
      {"crush-not-reported", squeeze, count_is_not(EventType::Crushed, 1)},
      {"push-taken-for-crush", {.bodies = {press, crate}, .ticks = 1}, count_is_not(EventType::Crushed, 0)},
  };
}

std::vector<Witness> rollback_witnesses() {
  const Body runner = mortal(mover(1, {0, 0, 4, 4}, {600, 0}), 5);
  const auto rewinding = [](std::string_view fault, const std::vector<Body>& bodies, const std::vector<Input>& inputs) {
    return Witness{
        fault, {.bodies = bodies, .inputs = inputs, .ticks = 4, .rewinds = {{3, 1}}}, differs_after_rewind()};
  };
  const Body spikes = harmful(wall(2, {20, 0, 4, 4}), 1);
  const Body near_spikes = harmful(wall(2, {6, 0, 4, 4}), 1);
  return {
      rewinding("snapshot-omits-velocity", {runner}, {impulse(2, 1, {600, 0})}),
      rewinding("snapshot-omits-hp", {runner, spikes}, {}),
      rewinding("snapshot-omits-contacts", {runner, near_spikes}, {impulse(2, 1, {600, 0})}),
      rewinding("snapshot-omits-visits", {runner, sensor(2, {20, 0, 100, 4})}, {}),
      rewinding("dead-stay-dead", {runner}, {kill(3, 1)}),
      rewinding("spawned-outlive-restore", {}, {spawn(3, runner)}),
  };
}

}  // namespace

std::vector<Witness> gameplay_witnesses() {
  std::vector<Witness> all;
  for (const auto& group :
       {death_witnesses(), input_witnesses(), sensor_witnesses(), crush_witnesses(), rollback_witnesses()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace tickcheck::sketch
