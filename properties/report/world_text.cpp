#include "report/world_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "formats/scenario_json.hpp"
#include "model/crowds.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_world_lines = 40;
constexpr std::size_t most_listed_frames = 40;
constexpr std::size_t frames_at_the_end = 4;

std::string_view plural_of(const Body& body) {
  if (body.sensor) return "sensors";
  return is_mover(body) ? "movers" : "walls";
}

std::string_view name_of_action(Action action) {
  switch (action) {
    case Action::Velocity: return "velocity";
    case Action::Impulse: return "impulse";
    case Action::Kill: return "kill";
    case Action::Teleport: return "teleport";
    default: return "spawn";
  }
}

// Such as "in tick 3" or "in ticks 1 to 700 and frames 2 to 9".
std::string when_they_act(const std::vector<const Input*>& inputs) {
  std::string text;
  for (const auto& [unit, moment] : {std::pair("tick", &Input::tick), std::pair("frame", &Input::frame)}) {
    std::set<int> moments;
    for (const Input* input : inputs) moments.insert(input->*moment);
    moments.erase(0);
    if (moments.empty()) continue;
    text += text.empty() ? "in " : " and ";
    text += moments.size() == 1 ? fmt::format("{} {}", unit, *moments.begin())
                                : fmt::format("{}s {} to {}", unit, *moments.begin(), *moments.rbegin());
  }
  return text;
}

std::string describe_crowd(const Crowd& crowd, const std::set<BodyId>& ids, const Scenario& scenario) {
  const Body& first = *crowd.front();
  Rect area = Rect::of(first.box);
  for (const Body* body : crowd) area = area.joined(Rect::of(body->box));
  std::string text =
      fmt::format("and {} more {} of {:g} x {:g} px, from [{:g}, {:g}] to [{:g}, {:g}]", crowd.size(), plural_of(first),
                  first.box.size.x, first.box.size.y, area.low.x, area.low.y, area.high.x, area.high.y);
  const auto is_member = [&](const Body& body) { return ids.contains(body.id); };
  const std::vector<Body>& bodies = scenario.bodies;
  const auto listed = std::ranges::count_if(bodies, is_member);
  const auto ahead = std::ranges::find_if_not(bodies.rbegin(), bodies.rend(), is_member);
  if (listed > 0 && ahead != bodies.rend()) {
    const auto before = listed - (ahead - bodies.rbegin());
    text += fmt::format(", {} of them listed before body {}",
                        before == listed ? "all"
                        : before == 0    ? "none"
                                         : std::to_string(before),
                        ahead->id);
  }
  for (const Action action : {Action::Spawn, Action::Velocity, Action::Impulse, Action::Teleport, Action::Kill}) {
    std::vector<const Input*> inputs;
    for (const Input& input : scenario.inputs) {
      if (input.action == action && ids.contains(input.id)) inputs.push_back(&input);
    }
    if (inputs.empty()) continue;
    text += fmt::format(",\n  with {} `{}` inputs {}", inputs.size(), name_of_action(action), when_they_act(inputs));
  }
  return text + "\n";
}

std::string leave_out_crowds(Scenario& shown, std::span<const BodyId> named) {
  std::string text;
  std::set<BodyId> all_ids;
  for (Crowd crowd : crowds_of(shown)) {
    std::erase_if(crowd, [&](const Body* body) { return std::ranges::count(named, body->id) > 0; });
    if (crowd.empty()) continue;
    std::set<BodyId> ids;
    for (const Body* body : crowd) ids.insert(body->id);
    text += describe_crowd(crowd, ids, shown);
    all_ids.merge(ids);
  }
  std::erase_if(shown.bodies, [&](const Body& body) { return all_ids.contains(body.id); });
  std::erase_if(shown.inputs, [&](const Input& input) { return all_ids.contains(input.id); });
  return text;
}

// The last of each stream stays, as an example.
std::string leave_out_streams(Scenario& shown) {
  std::string text;
  std::set<const Input*> left_out;
  for (InputStream stream : input_streams_of(shown)) {
    stream.pop_back();
    std::vector<const Input*> inputs;
    for (const int i : stream) inputs.push_back(&shown.inputs[i]);
    text += fmt::format("and {} earlier `{}` inputs to body {}, {}\n", inputs.size(), name_of_action(inputs[0]->action),
                        inputs[0]->id, when_they_act(inputs));
    left_out.insert(inputs.begin(), inputs.end());
  }
  std::vector<Input> kept;
  for (const Input& input : shown.inputs) {
    if (!left_out.contains(&input)) kept.push_back(input);
  }
  shown.inputs = std::move(kept);
  return text;
}

std::string leave_out_frames(Scenario& shown) {
  if (!shown.frames_ms || shown.frames_ms->size() <= most_listed_frames) return "";
  std::vector<double>& frames = *shown.frames_ms;
  const auto end = frames.end() - frames_at_the_end;
  const auto [shortest, longest] = std::minmax_element(frames.begin(), end);
  std::string text = fmt::format("and {} earlier frames of {:g}{} ms\n", end - frames.begin(), *shortest,
                                 *shortest == *longest ? "" : fmt::format(" to {:g}", *longest));
  frames.erase(frames.begin(), end);
  return text;
}

}  // namespace

std::string abridged_world(const Scenario& scenario, std::span<const BodyId> named) {
  Scenario shown = scenario;
  std::string notes = leave_out_crowds(shown, named);
  notes += leave_out_streams(shown);
  notes += leave_out_frames(shown);
  std::string text = format_scenario(shown) + notes;
  std::size_t end = 0;
  for (std::size_t line = 0; line < most_world_lines && end < text.size(); ++line) end = text.find('\n', end) + 1;
  return end < text.size() ? text.substr(0, end) + "... (the finding has the rest)" : text;
}

}  // namespace tickcheck
