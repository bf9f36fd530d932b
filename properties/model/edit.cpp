#include "model/edit.hpp"

#include <algorithm>

#include "model/timing.hpp"

namespace tickcheck {

int count_bodies(const Scenario& scenario) {
  int count = 0;
  for_each_body(scenario, [&](const Body&) { ++count; });
  return count;
}

int count_movers(const Scenario& scenario) {
  int count = 0;
  for_each_body(scenario, [&](const Body& body) { count += is_mover(body) ? 1 : 0; });
  return count;
}

BodyId unused_id(const Scenario& scenario) {
  BodyId highest = 0;
  for (const Body& body : scenario.bodies) highest = std::max(highest, body.id);
  for (const Input& input : scenario.inputs) highest = std::max(highest, input.id);
  return highest + 1;
}

Body* find_body(Scenario& scenario, BodyId id) {
  Body* found = nullptr;
  for_each_body(scenario, [&](Body& body) { found = body.id == id ? &body : found; });
  return found;
}

void remove_bodies(Scenario& scenario, const std::function<bool(const Body&)>& unwanted) {
  std::vector<BodyId> ids;
  for_each_body(scenario, [&](const Body& body) {
    if (unwanted(body)) ids.push_back(body.id);
  });
  std::ranges::sort(ids);
  const auto goes = [&](const auto& item) { return std::ranges::binary_search(ids, item.id); };
  std::erase_if(scenario.bodies, goes);
  std::erase_if(scenario.inputs, goes);
  for_each_body(scenario, [&](Body& body) {
    if (body.ai && std::ranges::binary_search(ids, body.ai->target)) body.ai.reset();
  });
}

void translate(Scenario& scenario, Vec2 by) {
  for_each_body(scenario, [&](Body& body) { body.box.position = body.box.position + by; });
  for (Input& input : scenario.inputs) {
    if (input.action == Action::Teleport) input.value = input.value + by;
  }
}

void turn_presses_into_ticks(Scenario& scenario) {
  const std::vector<int> first_tick = first_tick_of_frames(scenario);
  for (Input& input : scenario.inputs) {
    if (input.frame == 0) continue;
    input.tick = first_tick[std::min<std::size_t>(input.frame, first_tick.size()) - 1];
    input.frame = 0;
  }
}

void turn_frames_into_ticks(Scenario& scenario) {
  if (!scenario.frames_ms) return;
  turn_presses_into_ticks(scenario);
  scenario.ticks = std::max(1, last_tick(scenario));
  scenario.frames_ms.reset();
  scenario.time_scales.clear();
}

int duration(const Scenario& scenario) {
  return scenario.frames_ms ? static_cast<int>(scenario.frames_ms->size()) : scenario.ticks;
}

void cut_duration(Scenario& scenario, int frames_or_ticks) {
  const int end = std::min(frames_or_ticks, duration(scenario));
  if (scenario.frames_ms) {
    scenario.frames_ms->resize(end);
    std::erase_if(scenario.time_scales, [&](const TimeScale& change) { return change.frame > end; });
    std::erase_if(scenario.inputs, [&](const Input& input) { return input.frame > end; });
  } else {
    scenario.ticks = end;
    std::erase_if(scenario.rewinds, [&](const Rewind& rewind) { return rewind.after_tick >= end; });
    std::erase_if(scenario.inputs, [&](const Input& input) { return input.tick > end; });
  }
}

}  // namespace tickcheck
