#include "collision/impacts.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickcheck::reference::core {

// A trial of the step's impacts among the bodies that touch already. Only what friction took is kept, and it comes off
// the moves: else a body that friction holds would still creep by one step's gain in every step.
void Impacts::hold_back(State& state) {
  untried_pairs_ = scene_.pairs;
  motions_.load(state);
  resolve_normals(state);
  unrubbed_.clear();
  for (NodeIndex node = 0; node < scene_.nodes.size(); ++node) unrubbed_.push_back(motions_[node].velocity);
  friction_.rub();
  for (NodeIndex node = 0; node < scene_.nodes.size(); ++node) {
    for (const int axis : {0, 1}) {
      const Fixed change = motions_[node].velocity[axis] - unrubbed_[node][axis];
      if (change == 0) continue;
      Fixed& move = state.bodies[scene_.nodes[node].ref].move[axis];
      move = static_cast<Fixed>(
          std::clamp<Wide>(move + state.step_length.times(change), std::min<Fixed>(move, 0), std::max<Fixed>(move, 0)));
    }
  }
  scene_.pairs.swap(untried_pairs_);
}

void Impacts::apply(State& state) {
  if (std::ranges::none_of(scene_.pairs, &Pair::was_pressed)) return;
  motions_.load(state);
  resolve_normals(state);
  friction_.rub();
  motions_.store(state);
}

void Impacts::resolve_normals(const State& state) {
  resize_with_slack(top_speeds_, scene_.nodes.size());
  for (axis_ = 0; axis_ < 2; ++axis_) {
    link_contacts();
    if (chain_.links().empty()) continue;
    find_backing();
    if (motions_.any_bouncy()) {
      for (const int sign : {1, -1}) chain_.walk(sign, [&](const Link& link) { bounce(state, link); });
    }
    pool(state);
    stop_at_backing();
    if (scene_.any_friction) friction_.weigh(chain_, axis_);
  }
}

// Those that pressed, and those that lay together all through the step and can pass a blow on.
void Impacts::link_contacts() {
  chain_.build(scene_, axis_, [&](const Pair& pair) {
    if (pair.pressed[axis_] != 0) return Way::along(axis_, pair.pressed[axis_]);
    if (!pair.rest || pair.rest.axis != axis_) return Way{};
    return adjoin(scene_.nodes[pair.a].box, scene_.nodes[pair.b].box) ? pair.rest : Way{};
  });
}

void Impacts::find_backing() {
  for (const NodeIndex node : chain_.order()) top_speeds_[node] = {unbacked, unbacked};
  for (const int sign : {1, -1}) {
    chain_.walk(-sign, [&](const Link& link) {
      Fixed& top = top_speed(link.behind(sign), sign);
      top = std::min(top, top_speed_through(link, sign));
    });
  }
}

Fixed Impacts::top_speed_through(const Link& link, int sign) {
  const NodeIndex ahead = link.ahead(sign);
  return motions_[ahead].gives ? top_speed(ahead, sign) : motions_.seen_by(link.behind(sign), ahead, axis_) * sign;
}

// A body that lies against a wall is as good as a wall to bounce off.
void Impacts::bounce(const State& state, const Link& link) {
  const Fixed bounciness = restitution(link);
  if (bounciness == 0) return;
  const auto rebound = [&](Fixed closing) {
    scene_.pairs[link.pair].press(link.way, end_of_step);
    return closing + static_cast<Fixed>(multiply(closing, bounciness));
  };
  for (const int sign : {1, -1}) {
    const NodeIndex behind = link.behind(sign);
    const NodeIndex ahead = link.ahead(sign);
    if (!motions_[ahead].gives || !motions_[behind].gives || speed(ahead, sign) < top_speed(ahead, sign)) continue;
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
    return motion.gives ? multiply(std::abs(gain), motion.time_rate) : 0;
  };
  return closing > std::max(weight(link.low), weight(link.high)) + skin;
}

Fixed Impacts::restitution(const Link& link) const {
  if (!motions_[link.low].bouncy && !motions_[link.high].bouncy) return 0;
  return std::max(motions_.traits(link.low).restitution, motions_.traits(link.high).restitution);
}

// A springy contact that is closing again is left to bounce in the next step.
void Impacts::pool(const State& state) {
  const auto both_give = [&](const Link& link) { return motions_[link.low].gives && motions_[link.high].gives; };
  const auto closes = [&](const Link& link) { return both_give(link) && motions_.closing(link, axis_) > 0; };
  if (std::ranges::none_of(chain_.links(), closes)) return;
  pools_.clear(scene_.nodes.size());
  for (const NodeIndex node : chain_.order()) pools_.add(node, motions_[node].mass, speed(node, 1));
  for (const Link& link : chain_.links()) {
    if (both_give(link) && !is_springy(state, link, motions_.closing(link, axis_))) pools_.add(link);
  }
  for (const NodeIndex node : chain_.order()) pools_.absorb(node, scene_);
  for (const NodeIndex node : chain_.order()) motions_[node].velocity[axis_] = pools_.velocity(node);
}

// Between a kinematic and a wall the two limits cross, and the one nearer to rest wins.
void Impacts::stop_at_backing() {
  for (const Link& link : chain_.links()) {
    for (const int sign : {1, -1}) {
      const NodeIndex behind = link.behind(sign);
      if (!motions_[behind].gives || speed(behind, sign) <= top_speed_through(link, sign)) continue;
      scene_.pairs[link.pair].press(link.way, end_of_step);
    }
  }
  for (const NodeIndex node : chain_.order()) {
    if (!motions_[node].gives) continue;
    const Fixed least = -top_speed(node, -1);
    const Fixed most = top_speed(node, 1);
    Fixed& velocity = motions_[node].velocity[axis_];
    velocity = least <= most ? std::clamp(velocity, least, most) : std::clamp<Fixed>(0, most, least);
  }
}

}  // namespace tickcheck::reference::core
