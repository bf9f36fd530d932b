#include <algorithm>
#include <utility>

#include "model/edit.hpp"
#include "model/timing.hpp"
#include "targets/mutations.hpp"

namespace tickcheck::fuzz {
namespace {

// A world of ticks gets a frame for each.
std::vector<double>& frames_of(Scenario& scenario) {
  if (!scenario.frames_ms) scenario.frames_ms.emplace(std::exchange(scenario.ticks, 0), tick_ms(scenario));
  if (scenario.frames_ms->empty()) scenario.frames_ms->push_back(tick_ms(scenario));
  scenario.rewinds.clear();
  return *scenario.frames_ms;
}

int some_frame(Scenario& scenario, Dice& dice) { return dice.whole(1, static_cast<int>(frames_of(scenario).size())); }
int some_tick(const Scenario& scenario, Dice& dice) { return dice.whole(1, last_tick(scenario)); }

void split_frame(Scenario& scenario, Dice& dice) {
  const int at = some_frame(scenario, dice) - 1;
  std::vector<double>& frames = frames_of(scenario);
  const double part = frames[at] * dice.one_of({0.5, 0.5, 0.0, 1.0 / 1024, dice.unit()});
  frames[at] -= part;
  frames.insert(frames.begin() + at, part);
}

void merge_frames(Scenario& scenario, Dice& dice) {
  const std::size_t at = some_frame(scenario, dice) - 1;
  std::vector<double>& frames = frames_of(scenario);
  for (int merges = dice.whole(1, 4); merges > 0 && at + 1 < frames.size(); --merges) {
    frames[at] += frames[at + 1];
    frames.erase(frames.begin() + static_cast<std::ptrdiff_t>(at) + 1);
  }
}

// Makes a frame end with a tick or last as long as the cap, or gives it a time that a real clock can give by mistake.
void retime_frame(Scenario& scenario, Dice& dice) {
  double& frame_ms = dice.among(frames_of(scenario));
  const double edge_ms = dice.chance(0.7) ? tick_ms(scenario) * dice.whole(1, 8) : scenario.max_frame_ms;
  frame_ms = dice.one_of({edge_ms, edge_ms - 1e-6, edge_ms + 1e-6, varied(frame_ms, dice), -5.0, 3.6e6});
}

void repeat_frame(Scenario& scenario, Dice& dice) {
  std::vector<double>& frames = frames_of(scenario);
  const double frame_ms = dice.among(frames);
  frames.insert(frames.end(), dice.one_of({1, 2, 8, 64}), frame_ms);
}

void kill_in_long_frame(Scenario& scenario, Dice& dice) {
  const int at = some_frame(scenario, dice) - 1;
  const int steps = dice.whole(2, 8);
  frames_of(scenario)[at] = steps * tick_ms(scenario);
  const int tick = first_tick_of_frames(scenario)[at] + dice.whole(0, steps - 2);
  scenario.inputs.push_back({.tick = tick, .id = dice.among(scenario.bodies).id, .action = Action::Kill});
}

void scale_time(Scenario& scenario, Dice& dice) {
  const int frame = some_frame(scenario, dice);
  std::erase_if(scenario.time_scales, [&](const TimeScale& scale) { return scale.frame >= frame; });
  scenario.time_scales.push_back({frame, dice.one_of({0.0, 0.25, 1.0, 1.5, 4.0})});
}

void change_clock(Scenario& scenario, Dice& dice) {
  if (dice.chance(0.5)) {
    scenario.tick_hz = dice.one_of({1.0, 20.0, 30.0, 50.0, 59.94, 60.0, 64.0, 144.0, 1000.0});
  } else {
    scenario.max_frame_ms = dice.one_of({250.0, 100.0, 10.0, tick_ms(scenario) * dice.whole(1, 5)});
  }
}

void change_duration(Scenario& scenario, Dice& dice) {
  if (dice.chance(0.5)) return cut_duration(scenario, dice.whole(1, duration(scenario)));
  turn_frames_into_ticks(scenario);
  scenario.ticks += dice.one_of({1, 2, 8, 30});
}

void add_rewind(Scenario& scenario, Dice& dice) {
  turn_frames_into_ticks(scenario);
  scenario.ticks = std::max(scenario.ticks, 3);
  const int after_tick = dice.whole(2, scenario.ticks - 1);
  std::erase_if(scenario.rewinds, [&](const Rewind& rewind) { return rewind.after_tick >= after_tick; });
  scenario.rewinds.push_back({after_tick, dice.whole(1, after_tick - 1)});
}

void add_input(Scenario& scenario, Dice& dice) {
  const Body& other = dice.among(scenario.bodies);
  Input input{.tick = some_tick(scenario, dice), .id = dice.among(scenario.bodies).id};
  input.action = dice.one_of({Action::Velocity, Action::Impulse, Action::Kill, Action::Teleport, Action::Spawn});
  const Vec2 place =
      other.box.position + Vec2{other.box.size.x * dice.whole(-1, 1), other.box.size.y * dice.whole(-1, 1)};
  if (input.action == Action::Spawn) {
    input.body = other;
    input.id = input.body->id = unused_id(scenario);
    input.body->box.position = place;
  } else if (input.action == Action::Teleport) {
    input.value = place;
  } else if (input.action != Action::Kill) {
    input.value = {varied(other.velocity.x, dice), varied(other.velocity.y, dice)};
  }
  scenario.inputs.push_back(input);
}

// Drops an input, makes a key press of it, or moves it, often into the tick of another.
void change_input(Scenario& scenario, Dice& dice) {
  if (scenario.inputs.empty()) return add_input(scenario, dice);
  const auto input = scenario.inputs.begin() + dice.whole(0, static_cast<int>(scenario.inputs.size()) - 1);
  const int others_tick = dice.among(scenario.inputs).tick;
  if (dice.chance(0.3)) return void(scenario.inputs.erase(input));
  input->frame = scenario.frames_ms && dice.chance(0.4) ? some_frame(scenario, dice) : 0;
  input->tick = input->frame > 0 ? 0 : dice.one_of({std::max(others_tick, 1), some_tick(scenario, dice)});
}

// Gives a body its velocity again in every tick, as a player holds a key.
void hold_a_key(Scenario& scenario, Dice& dice) {
  const Body& body = dice.among(scenario.bodies);
  const int first = some_tick(scenario, dice);
  for (int tick = first, end = first + dice.whole(2, 24); tick < end; ++tick) {
    scenario.inputs.push_back({.tick = tick, .id = body.id, .value = body.velocity});
  }
}

constexpr Mutation time_mutation_list[] = {
    {"split a frame", split_frame},
    {"merge frames", merge_frames},
    {"retime a frame", retime_frame},
    {"repeat a frame", repeat_frame},
    {"kill in a long frame", kill_in_long_frame},
    {"scale time", scale_time},
    {"change the clock", change_clock},
    {"change the duration", change_duration},
    {"add a rewind", add_rewind},
    {"add an input", add_input},
    {"change an input", change_input},
    {"hold a key", hold_a_key},
};

}  // namespace

std::span<const Mutation> time_mutations() { return time_mutation_list; }

}  // namespace tickcheck::fuzz
