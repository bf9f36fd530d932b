#include "generate/base_scenario.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "generate/growth.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_plot_bodies = 40;
constexpr std::size_t most_plot_inputs = 40;
constexpr int most_plot_frames = 1000;

std::vector<Input> inputs_by_tick(const Scenario& scenario) {
  std::vector<Input> inputs = scenario.inputs;
  const std::vector<int> first_tick = inputs.empty() ? std::vector<int>() : first_tick_of_frames(scenario);
  for (Input& input : inputs) {
    if (input.frame == 0) continue;
    input.tick = first_tick[std::min<std::size_t>(std::exchange(input.frame, 0), first_tick.size()) - 1];
  }
  std::ranges::stable_sort(inputs, {}, &Input::tick);
  return inputs;
}

// The longest frame of each stretch, for the stretches where that is longest.
std::vector<int> find_stutters(const std::vector<double>& frames_ms) {
  constexpr std::size_t most_stutters = 16;
  std::vector<int> stutters;
  for (auto first = frames_ms.begin(); first != frames_ms.end();) {
    const auto end = first + std::min<std::ptrdiff_t>(most_plot_frames, frames_ms.end() - first);
    stutters.push_back(static_cast<int>(std::max_element(std::exchange(first, end), end) - frames_ms.begin()));
  }
  std::ranges::stable_sort(stutters, std::greater(), [&](int frame) { return frames_ms[frame]; });
  stutters.resize(std::min(stutters.size(), most_stutters));
  return stutters;
}

// An engine's limits can push a wall that lies beyond them to their edge.
bool keeps_the_walls(const Scenario& grown, const Scenario& excerpt) {
  return std::ranges::all_of(grown.bodies, [&](const Body& body) {
    const auto original = std::ranges::find(excerpt.bodies, body.id, &Body::id);
    return is_mover(body) || original == excerpt.bodies.end() || overlap_depth(body.box, original->box) >= 0;
  });
}

std::vector<Body> walls_of(const Scenario& scenario) {
  std::vector<Body> walls;
  for_each_body(scenario, [&](const Body& body) {
    if (!is_mover(body)) walls.push_back(body);
  });
  return walls;
}

}  // namespace

BaseScenario::BaseScenario(const Scenario& scenario)
    : scenario_(scenario),
      space_(scenario.bodies),
      first_unused_id_(unused_id(scenario)),
      inputs_(inputs_by_tick(scenario)) {
  for_each_body(scenario, [&](const Body& body) {
    if (is_mover(body)) movers_.push_back(body.box);
  });
  if (scenario.frames_ms) stutters_ = find_stutters(*scenario.frames_ms);
}

Vec2 BaseScenario::choose_focus(Dice& dice) const {
  return !movers_.empty() && dice.chance(0.5) ? Rect::of(dice.among(movers_)).centre() : space_.any_surface(dice);
}

Scenario BaseScenario::excerpt(Dice& dice) const {
  Scenario excerpt{.tick_hz = scenario_.tick_hz, .max_frame_ms = scenario_.max_frame_ms, .gravity = scenario_.gravity};
  if (!stutters_.empty()) {
    excerpt.frames_ms = stretch_of_frames(dice);
  } else {
    excerpt.ticks = scenario_.ticks;
  }
  if (scenario_.bodies.empty()) return excerpt;
  for (const int index : space_.nearest_bodies(choose_focus(dice), most_plot_bodies)) {
    excerpt.bodies.push_back(scenario_.bodies[index]);
  }
  add_inputs_to(excerpt, dice);
  for_each_body(excerpt, [&](Body& body) {
    if (body.ai && find_body(excerpt, body.ai->target) == nullptr) body.ai.reset();
  });
  return excerpt;
}

// From the start of the run, or from just before any later input, so that all of a long run is drawn on.
void BaseScenario::add_inputs_to(Scenario& excerpt, Dice& dice) const {
  constexpr int most_looks = 2000;
  if (inputs_.empty()) return;
  const int lead = dice.whole(1, 4);
  const int skipped = dice.chance(0.3) ? 0 : std::max(0, dice.among(inputs_).tick - lead);
  std::set<BodyId> ids;
  for (const Body& body : excerpt.bodies) ids.insert(body.id);
  auto next = std::ranges::upper_bound(inputs_, skipped, {}, &Input::tick);
  for (int looks = 0; looks < most_looks && next != inputs_.end(); ++looks, ++next) {
    if (next->tick - skipped > longest_grown_run || excerpt.inputs.size() == most_plot_inputs) return;
    if (next->body) ids.insert(next->id);
    if (ids.contains(next->id)) excerpt.inputs.emplace_back(*next).tick -= skipped;
  }
}

std::vector<double> BaseScenario::stretch_of_frames(Dice& dice) const {
  const int frames = duration(scenario_);
  const int length = std::min(frames, most_plot_frames);
  const int stutter = dice.chance(0.3) ? stutters_.front() : dice.among(stutters_);
  const int middle = dice.chance(0.3) ? stutter : dice.whole(0, frames - 1);
  const auto first = scenario_.frames_ms->begin() + std::clamp(middle - length / 2, 0, frames - length);
  return {first, first + length};
}

// Calls test(box) for each place that a mover starts in or is put in, unless the scenario itself has it there.
template <typename Test>
bool BaseScenario::all_new_places(const Scenario& grown, Test test) const {
  bool all = true;
  for_each_body(grown, [&](const Body& body) {
    if (!is_mover(body)) return;
    all = all && (space_.holds(body) || test(body.box));
    for (const Input& input : grown.inputs) {
      if (input.action == Action::Teleport && input.id == body.id) all = all && test(Box{input.value, body.box.size});
    }
  });
  return all;
}

bool BaseScenario::has_room_for(const Scenario& grown) const {
  return all_new_places(grown, [&](const Box& box) { return space_.is_inside(box) && space_.is_free(box); });
}

bool BaseScenario::allows(const Scenario& changed, const Scenario& grown) const {
  if (scenario_.frames_ms && changed.frames_ms != grown.frames_ms) return false;
  if (changed.tick_hz != grown.tick_hz || changed.max_frame_ms != grown.max_frame_ms) return false;
  if (scenario_.gravity != Vec2{} && changed.gravity != grown.gravity) return false;
  return scenario_.bodies.empty() || (walls_of(changed) == walls_of(grown) && has_room_for(changed));
}

std::optional<Scenario> BaseScenario::grow(const Property& property, const Greeting& engine, Dice& dice) const {
  constexpr int most_tries = 32;
  std::optional<Scenario> outside;  // for a level whose inside is too narrow for the engine's bodies
  for (int tries = 0; tries < most_tries; ++tries) {
    const Scenario base = excerpt(dice);
    Scenario grown = property.generate({.seed = dice.bits(), .base = &base}, engine);
    if (base.bodies.empty()) return grown;
    if (count_movers(grown) == 0 || !keeps_the_walls(grown, base)) continue;
    renumber_new_bodies(grown, unused_id(base));
    if (has_room_for(grown)) return grown;
    if (all_new_places(grown, [&](const Box& box) { return space_.is_free(box); })) outside = std::move(grown);
  }
  return outside;
}

void BaseScenario::renumber_new_bodies(Scenario& grown, BodyId first_new) const {
  const BodyId shift = first_unused_id_ - first_new;
  if (unused_id(grown) + shift > valid::max_id) return;
  const auto renumber = [&](BodyId& id) { id += id >= first_new ? shift : 0; };
  for_each_body(grown, [&](Body& body) {
    renumber(body.id);
    if (body.ai) renumber(body.ai->target);
  });
  for (Input& input : grown.inputs) renumber(input.id);
}

}  // namespace tickcheck
