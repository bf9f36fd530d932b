#include "collision/respond/impacts.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickcheck::reference::core {

// A trial of the step's impacts among the bodies that touch already. Only what friction took is kept, and it comes off
// the moves: else a body that friction holds would still creep by one step's gain in every step.
void Impacts::hold_back(State& state) {
  graph_.find_adjoining();
  untried_pairs_ = graph_.pairs;
  motions_.load(state);
  resolve_normals(state);
  unrubbed_.clear();
  for (NodeIndex node = 0; node < graph_.nodes.size(); ++node) unrubbed_.push_back(motions_[node].velocity);
  friction_.rub();
  for (NodeIndex node = 0; node < graph_.nodes.size(); ++node) {
    for (const int axis : {0, 1}) {
      const Fixed change = motions_[node].velocity[axis] - unrubbed_[node][axis];
      if (change == 0) continue;
      Fixed& move = state.bodies[graph_.nodes[node].ref].move[axis];
      move = static_cast<Fixed>(
          std::clamp<Wide>(move + state.step_length.times(change), std::min<Fixed>(move, 0), std::max<Fixed>(move, 0)));
    }
  }
  graph_.pairs.swap(untried_pairs_);
}

void Impacts::apply(State& state) {
  graph_.find_adjoining();
  if (std::ranges::none_of(graph_.pairs, &Pair::was_pressed)) return;
  motions_.load(state);
  resolve_normals(state);
  friction_.rub();
  motions_.store(state);
}

void Impacts::resolve_normals(const State& state) {
  at_least(top_speeds_, graph_.nodes.size());
  for (axis_ = 0; axis_ < 2; ++axis_) {
    link_contacts();
    if (chain_.links().empty()) continue;
    find_backing();
    if (motions_.any_bouncy()) {
      for (const int sign : {1, -1}) chain_.walk(sign, [&](const Link& link) { bounce(state, link); });
    }
    merge_velocities(state);
    stop_at_backing();
    if (graph_.any_friction) friction_.weigh(chain_, axis_);
  }
}

// Those that pressed, and those that lay together all through the step and can pass a blow on.
void Impacts::link_contacts() {
  chain_.build(graph_, graph_.all_pairs(), axis_, [axis = axis_](const Pair& pair) {
    const bool rested = all_of(pair.adjoining, pair.rest.axis == axis);
    return Normal::along(
        axis, choose<int>(pair.pressed[axis] != 0, pair.pressed[axis], pair.rest.sign * static_cast<int>(rested)));
  });
}

void Impacts::find_backing() {
  for (const NodeIndex node : chain_.order()) top_speeds_[node] = {unbacked, unbacked};
  const auto limit = [&](const Link& link, int sign) {
    Fixed& top = top_speed(link.behind(sign), sign);
    top = std::min(top, top_speed_through(link, sign));
  };
  chain_.walk(-1, [&](const Link& link) { limit(link, 1); });
  chain_.walk(1, [&](const Link& link) { limit(link, -1); });
}

// A body that lies against a wall is as good as a wall to bounce off.
void Impacts::bounce(const State& state, const Link& link) {
  const Fixed bounciness = restitution(link);
  if (bounciness == 0) return;
  const auto rebound = [&](Fixed closing) {
    graph_.pairs[link.pair].press(link.normal, end_of_step);
    return closing + static_cast<Fixed>(multiply(closing, bounciness));
  };
  for (const int sign : {1, -1}) {
    const NodeIndex behind = link.behind(sign);
    const NodeIndex ahead = link.ahead(sign);
    if (!motions_[ahead].movable || !motions_[behind].movable || speed(ahead, sign) < top_speed(ahead, sign)) continue;
    const Fixed closing = speed(behind, sign) - top_speed(ahead, sign);
    if (is_springy(state, link, closing)) return motions_.add(behind, axis_, -sign * rebound(closing));
  }
  const Fixed closing = motions_.closing(link, axis_);
  if (is_springy(state, link, closing)) motions_.exchange(link, axis_, rebound(closing));
}

// What gravity adds in one step is a body's weight and not a blow, or a ball would never come to rest.
bool Impacts::is_springy(const State& state, const Link& link, Fixed closing) const {
  if (closing <= skin || restitution(link) == 0) return false;
  const auto weight = [&](NodeIndex node) {
    const Motion& motion = motions_[node];
    const Fixed gain = state.gravity_gain(axis_, motion.time_rate, motions_.traits(node).gravity_scale);
    return motion.movable ? multiply(std::abs(gain), motion.time_rate) : 0;
  };
  return closing > std::max(weight(link.low), weight(link.high)) + skin;
}

Fixed Impacts::restitution(const Link& link) const {
  if (!motions_[link.low].bouncy && !motions_[link.high].bouncy) return 0;
  return std::max(motions_.traits(link.low).restitution, motions_.traits(link.high).restitution);
}

// A springy contact that is closing again is left to bounce in the next step.
void Impacts::merge_velocities(const State& state) {
  const auto both_movable = [&](const Link& link) {
    return all_of(motions_[link.low].movable, motions_[link.high].movable);
  };
  const auto closing = [&](const Link& link) { return speed(link.low, 1) - speed(link.high, 1); };
  const auto closes = [&](const Link& link) { return all_of(both_movable(link), closing(link) > 0); };
  if (std::ranges::none_of(chain_.links(), closes)) return;
  merged_.clear(graph_.nodes.size(), chain_.links().size());
  for (const NodeIndex node : chain_.order()) merged_.add(node, motions_[node].mass, speed(node, 1));
  for (const Link& link : chain_.links()) {
    if (both_movable(link) && !(motions_.any_bouncy() && is_springy(state, link, closing(link))))
      merged_.add(link, graph_);
  }
  for (const NodeIndex node : chain_.order()) merged_.absorb(node, graph_);
  for (const NodeIndex node : chain_.order()) motions_[node].velocity[axis_] = merged_.velocity(node);
}

// Between a kinematic and a wall the two limits cross, and the one nearer to rest wins.
void Impacts::stop_at_backing() {
  const auto is_stopped = [&](const Link& link, int sign) {
    return all_of(motions_[link.behind(sign)].movable, speed(link.behind(sign), sign) > top_speed_through(link, sign));
  };
  for (const Link& link : chain_.links()) {
    graph_.pairs[link.pair].press_if(any_of(is_stopped(link, 1), is_stopped(link, -1)), link.normal, end_of_step);
  }
  for (const NodeIndex node : chain_.order()) {
    const Fixed least = -top_speed(node, -1);
    const Fixed most = top_speed(node, 1);
    Fixed& velocity = motions_[node].velocity[axis_];
    const Fixed allowed = least <= most ? std::min(std::max(velocity, least), most) : std::clamp<Fixed>(0, most, least);
    velocity = choose(motions_[node].movable, allowed, velocity);
  }
}

}  // namespace tickcheck::reference::core
