#include "collision/respond/impacts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tickcheck::reference::core {

// A move that only runs into something is left for the sweep to cut, which does so exactly.
bool Impacts::fit_moves(State& state, Growth growth) {
  for (Pair& pair : graph_.pairs) {
    pair.rest = pair.touch;
    pair.adjoining = true;
  }
  motions_.load(state);
  solve_normals(state, moving_period.begin);
  const std::span without_friction = at_least(without_friction_, graph_.any_friction ? motions_.size() : 0);
  for (NodeIndex node = 0; node < without_friction.size(); ++node) without_friction[node] = motions_[node].velocity;
  solve_friction();
  bool any_grew = false;
  for (NodeIndex node = 0; node < motions_.size(); ++node) {
    state.bodies.prefetch_ahead(graph_.refs(), node);
    for (const int axis : {0, 1}) {
      const Fixed velocity = motions_[node].velocity[axis];
      const bool rubbed = graph_.any_friction && velocity != without_friction[node][axis];
      if (!rubbed && velocity == motions_[node].before[axis]) continue;
      Body& body = state.bodies[graph_.refs()[node]];
      Fixed& move = body.move[axis];
      const Fixed wanted = state.step_length.distance_at(saturate(velocity, fastest));
      const Fixed shrunk = part_within(wanted, move);
      if (wanted != shrunk && growth == Growth::Allowed) {
        move = body.box.confine(axis, saturate(wanted, std::max(std::abs(move), state.longest_move(body, axis))));
        any_grew = true;
      } else if (rubbed) {
        move = shrunk;
      }
    }
  }
  graph_.moves_fitted = true;
  return any_grew;
}

void Impacts::apply(State& state, bool others_pressed) {
  if (graph_.pairs.empty()) return;
  graph_.find_adjoining();
  if (!others_pressed && std::ranges::none_of(graph_.pairs, &Pair::was_pressed)) return;
  motions_.load(state);
  solve_normals(state, end_of_step);
  solve_friction();
  mark_blocked_sides();
  motions_.store(state);
}

void Impacts::mark_blocked_sides() {
  // The side_bit on x for a press's sign, from -1.
  static constexpr std::array<unsigned, 3> side{1, 0, 2};
  for (const Pair& pair : graph_.pairs) {
    const auto [x, y] = pair.pressed;
    motions_[pair.a].blocked |= static_cast<std::uint8_t>(side[1 + x] | side[1 + y] << 2);
    motions_[pair.b].blocked |= static_cast<std::uint8_t>(side[1 - x] | side[1 - y] << 2);
  }
}

// Bodies bounce only at the end of a step. Until then, those that press on each other move as one.
void Impacts::solve_normals(const State& state, Moment when) {
  for (AxisContacts& contacts : axes_) {
    contacts.link();
    if (contacts.chain().links().empty() && !graph_.any_friction) continue;
    if (when == end_of_step && motions_.any_bouncy()) bounces_.apply(state, contacts);
    contacts.stop_closing();
    contacts.mark_presses(when);
    if (graph_.any_friction) friction_.weigh(contacts.chain(), contacts.axis());
  }
}

void Impacts::solve_friction() {
  if (!graph_.any_friction) return;
  for (AxisContacts& contacts : axes_) friction_.apply(contacts);
}

}  // namespace tickcheck::reference::core
