#include <algorithm>
#include <memory>
#include <set>

#include "generate/shrinks.hpp"
#include "model/crowds.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

// Crowds, streams of inputs and long runs have been cut down by bisection, and every try of them is slow.
constexpr int most_pieces_of_bulk = 8;

// Halves, then quarters, and so on; down to single items if there are few.
template <typename Remove>
void add_removals(int count, std::vector<Edit>& edits, const Remove& remove, int most_pieces = 128) {
  for (int piece = count; piece >= 1 && count / piece <= most_pieces; piece = piece == 1 ? 0 : (piece + 1) / 2) {
    for (int first = 0; first < count; first += piece) {
      edits.emplace_back([=](Scenario& scenario) { remove(scenario, first, std::min(first + piece, count)); });
    }
  }
}

template <typename Item>
void erase_range(std::vector<Item>& items, int first, int end) {
  items.erase(items.begin() + first, items.begin() + end);
}

void add_body_removals(const Scenario& scenario, std::vector<Edit>& edits) {
  const auto members = std::make_shared<const CrowdMembers>(scenario);
  const auto among = [&](bool crowds) {
    return [members, crowds](Scenario& next, int first, int end) {
      int index = -1;
      remove_bodies(next, [&](const Body& body) {
        if (members->contains(body.id) != crowds) return false;
        ++index;
        return index >= first && index < end;
      });
    };
  };
  add_removals(members->count(), edits, among(true), most_pieces_of_bulk);
  add_removals(count_bodies(scenario) - members->count(), edits, among(false));
}

// As if the input had acted before the start.
void absorb_input(Scenario& scenario, int index) {
  const Input input = scenario.inputs[index];
  if (input.body) scenario.bodies.push_back(*input.body);
  erase_range(scenario.inputs, index, index + 1);
  Body* body = find_body(scenario, input.id);
  if (body == nullptr) return;
  if (input.action == Action::Velocity) body->velocity = input.value;
  if (input.action == Action::Impulse) body->velocity = body->velocity + input.value;
  if (input.action == Action::Teleport) body->box.position = input.value;
}

void add_time_edits(const Scenario& scenario, std::vector<Edit>& edits) {
  const int length = duration(scenario);
  if (scenario.frames_ms) edits.emplace_back(turn_frames_into_ticks);
  for (int cut = length - 1; cut >= 1; cut /= 2)
    edits.emplace_back([=](Scenario& next) { cut_duration(next, length - cut); });
  const int most_pieces = length > 64 ? 2 * most_pieces_of_bulk : 128;
  if (!scenario.frames_ms) return add_removals(length, edits, remove_tick_range, most_pieces);
  edits.emplace_back(turn_presses_into_ticks);
  add_removals(length, edits, remove_frame_range, most_pieces);
  const auto merge = [](Scenario& next, int first, int end) {
    for (int i = first + 1; i < end; ++i) (*next.frames_ms)[first] += clamped_ms(next, (*next.frames_ms)[i]);
    remove_frame_range(next, first + 1, end);
  };
  add_removals(length, edits, merge, most_pieces);
  edits.emplace_back([](Scenario& next) { remove_tick_range(next, 0, 1); });
}

void add_direction_edits(const Scenario& scenario, std::vector<Edit>& edits) {
  const auto add_for = [&](auto list, int most_pieces) {
    const auto remove = [list](Scenario& next, int first, int end) { erase_range(next.*list, first, end); };
    add_removals(static_cast<int>((scenario.*list).size()), edits, remove, most_pieces);
  };
  std::vector<int> singles = single_inputs_of(scenario);
  const bool has_bulk = singles.size() < scenario.inputs.size();
  add_for(&Scenario::inputs, has_bulk ? most_pieces_of_bulk : 128);
  add_for(&Scenario::time_scales, 128);
  add_for(&Scenario::rewinds, 128);
  singles.resize(std::min<std::size_t>(singles.size(), 64));
  for (const int i : singles) {
    if (has_bulk) edits.emplace_back([i](Scenario& next) { erase_range(next.inputs, i, i + 1); });
    edits.emplace_back([i](Scenario& next) { absorb_input(next, i); });
    edits.emplace_back(
        [i](Scenario& next) { --(next.inputs[i].frame > 0 ? next.inputs[i].frame : next.inputs[i].tick); });
  }
  for (std::size_t i = 0; i < scenario.rewinds.size(); ++i) {
    edits.emplace_back([i](Scenario& next) { --next.rewinds[i].after_tick; });
    edits.emplace_back([i](Scenario& next) { --next.rewinds[i].to_tick; });
  }
}

// A room may be needed only because one of its walls is too short without the others.
void add_wall_edits(const Scenario& scenario, std::vector<Edit>& edits) {
  if (scenario.bodies.size() > 12) return;
  for (const Body& wall : scenario.bodies) {
    if (is_mover(wall)) continue;
    edits.emplace_back([id = wall.id](Scenario& next) {
      remove_bodies(next, [id](const Body& body) { return !is_mover(body) && body.id != id; });
      Box& box = find_body(next, id)->box;
      const int along = box.size.x > box.size.y ? 0 : 1;
      double fastest = 0;
      for (const Body& body : next.bodies) fastest = std::max(fastest, largest_part(body.velocity));
      const double extra = std::ceil(fastest / next.tick_hz * 8 + 100);
      box.position[along] -= extra;
      box.size[along] += 2 * extra;
    });
  }
}

}  // namespace

void remove_frame_range(Scenario& scenario, int first, int end) {
  erase_range(*scenario.frames_ms, first, end);
  const auto renumber = [&](int& frame) { frame -= std::clamp(frame - 1 - first, 0, end - first); };
  for (Input& input : scenario.inputs) renumber(input.frame);
  for (TimeScale& change : scenario.time_scales) renumber(change.frame);
}

void remove_tick_range(Scenario& scenario, int first, int end) {
  const auto renumber = [&](int& tick) { tick -= std::clamp(tick - 1 - first, 0, end - first); };
  for (Input& input : scenario.inputs) renumber(input.tick);
  for (Rewind& rewind : scenario.rewinds) {
    renumber(rewind.after_tick);
    renumber(rewind.to_tick);
  }
  if (!scenario.frames_ms) scenario.ticks -= end - first;
}

std::vector<Edit> shrinking_edits(const Scenario& scenario, bool keep_places) {
  std::vector<Edit> edits;
  add_body_removals(scenario, edits);
  add_time_edits(scenario, edits);
  add_direction_edits(scenario, edits);
  if (!keep_places) add_wall_edits(scenario, edits);
  add_number_edits(scenario, keep_places, edits);
  if (scenario.expect.empty()) return edits;
  // Expectations hold only for the scenario as it was written.
  for (Edit& edit : edits) {
    edit = [change = std::move(edit)](Scenario& next) {
      next.expect.clear();
      change(next);
    };
  }
  return edits;
}

Scenario started_later(const Scenario& scenario, const Trace& trace, int tick) {
  Scenario later = scenario;
  turn_presses_into_ticks(later);
  std::set<BodyId> killed;
  for (const Input& input : later.inputs) {
    if (input.tick <= tick && input.body) later.bodies.push_back(*input.body);
    if (input.tick <= tick && input.action == Action::Kill) killed.insert(input.id);
  }
  std::erase_if(later.inputs, [&](const Input& input) { return input.tick <= tick; });
  const std::vector<BodyState>& states = trace.ticks[tick - 1].bodies;
  for (Body& body : later.bodies) {
    if (!is_mover(body)) continue;
    const auto state = std::ranges::find(states, body.id, &BodyState::id);
    if (state == states.end()) {
      killed.insert(body.id);
      continue;
    }
    body.box.position = state->position;
    body.velocity = state->velocity.value_or(body.velocity);
    if (state->hp) body.hp = state->hp;
  }
  remove_bodies(later, [&](const Body& body) { return killed.contains(body.id); });
  if (later.frames_ms) {
    const std::vector<int> first_tick = first_tick_of_frames(later);
    const auto spent = std::ranges::upper_bound(first_tick, tick + 1) - first_tick.begin() - 1;
    remove_frame_range(later, 0, static_cast<int>(spent));
  }
  remove_tick_range(later, 0, tick);
  return later;
}

}  // namespace tickcheck
