#include "collision/respond/impacts.hpp"

#include <algorithm>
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
  const std::span without_friction = at_least(without_friction_, motions_.size());
  for (NodeIndex node = 0; node < motions_.size(); ++node) without_friction[node] = motions_[node].velocity;
  solve_friction();
  bool any_grew = false;
  for (NodeIndex node = 0; node < motions_.size(); ++node) {
    for (const int axis : {0, 1}) {
      const Fixed velocity = motions_[node].velocity[axis];
      const bool rubbed = velocity != without_friction[node][axis];
      if (!rubbed && velocity == motions_[node].before[axis]) continue;
      Body& body = state.bodies[graph_.nodes[node].ref];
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
  motions_.store(state);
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
