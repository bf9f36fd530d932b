#include "collision/respond/pusher.hpp"

#include <algorithm>
#include <functional>

namespace tickcheck::reference::core {
namespace {

// Past this many in one direction, the bodies not yet reached do not give. That is safe: it ends in a crush.
constexpr std::size_t most_obstacles = 1'000'000;

}  // namespace

bool Pusher::push(State& state, Space& space) {
  pushes_.clear();
  pushers_.clear();
  for (const Pair& pair : graph_.pairs) {
    if (!pair.push) continue;
    pushes_.push_back(graph_.key_of(pair));
    pushers_.push_back(graph_.nodes[graph_.nodes[pair.a].kind == Kind::Kinematic ? pair.a : pair.b].ref);
  }
  if (pushes_.empty()) return false;
  std::ranges::sort(pushers_);
  pushers_.erase(std::unique(pushers_.begin(), pushers_.end()), pushers_.end());
  sorted_pairs_ = graph_.pairs.size();
  for (std::uint32_t turn = 0; turn < 4; ++turn) {
    normal_ = Normal::along(turn < 2 ? 0 : 1, turn % 2 == 0 ? 1 : -1);
    start_from_kinematics(state);
    spread(state, space);
    share_out();
    apply(state, pushing_period.part(turn, 4));
  }
  merge_new_pairs();
  return true;
}

void Pusher::start_from_kinematics(const State& state) {
  pushed_.clear();
  obstacles_.clear();
  loads_.assign(graph_.nodes.size(), {});
  for (const Pair& pair : graph_.pairs) {
    if (!pair.push) continue;
    const bool first_pushes = state.bodies[graph_.nodes[pair.a].ref].kind == Kind::Kinematic;
    const Normal direction = first_pushes ? pair.push : pair.push.reversed();
    const NodeIndex victim = first_pushes ? pair.b : pair.a;
    loads_[victim].opposed |= direction == normal_.reversed();
    if (direction != normal_) continue;
    const Fixed depth = -gap(graph_.nodes[pair.a].box, graph_.nodes[pair.b].box, pair.push);
    ask(victim, depth);
    loads_[victim].lifted |= graph_.nodes[first_pushes ? pair.a : pair.b].one_way;
    loads_[victim].given = std::max(loads_[victim].given, depth);
  }
}

void Pusher::ask(NodeIndex node, Fixed distance) {
  if (distance <= loads_[node].asked) return;
  if (loads_[node].asked == 0) {
    waiting_.push_back(place_of(graph_.nodes[node].box, graph_.nodes[node].ref));
    std::push_heap(waiting_.begin(), waiting_.end(), std::greater{});
  }
  loads_[node].asked = distance;
}

// Hindmost first, so that a body has heard all that is asked of it before it asks the next.
void Pusher::spread(State& state, Space& space) {
  while (!waiting_.empty()) {
    std::pop_heap(waiting_.begin(), waiting_.end(), std::greater{});
    const NodeIndex node = graph_.node_of(state.bodies, waiting_.back().second);
    waiting_.pop_back();
    if (obstacles_.size() < most_obstacles) look_ahead(state, space, node);
  }
}

// A long push looks only as far as a body that shields this one from all beyond, or a row would take quadratic time.
void Pusher::look_ahead(State& state, Space& space, NodeIndex node) {
  if (loads_[node].opposed && !loads_[node].lifted) return;
  const Ref ref = graph_.nodes[node].ref;
  const Aabb& box = state.bodies[ref].box;
  const Fixed distance = box.confine(normal_.axis, loads_[node].asked * normal_.sign) * normal_.sign;
  loads_[node].allowed = distance;
  pushed_.push_back(node);
  // Nothing shields a body from a sensor.
  for (Fixed sight = state.any_sensor ? distance : 2 * box.size(normal_.axis);; sight *= 4) {
    const std::vector<Ref>& seen = space.near(state, box.swept(along(normal_, std::min(sight, distance))));
    const auto shields = [&](Ref other) { return is_shield(state, ref, other, sight); };
    if (sight < distance && std::ranges::none_of(seen, shields)) continue;
    for (const Ref other : seen) note_obstacle(state, node, other);
    if (sight >= distance) return;
    // Nor from a kinematic that has run through the shield.
    for (const Ref pusher : pushers_) {
      if (gap(box, state.bodies[pusher].box, normal_) >= sight) note_obstacle(state, node, pusher);
    }
    return;
  }
}

// Whatever lies past `sight` and is in the way of the pushed body is in the other's too.
bool Pusher::is_shield(const State& state, Ref pushed, Ref other, Fixed sight) const {
  const Body& a = state.bodies[pushed];
  const Body& b = state.bodies[other];
  const int across = normal_.across();
  const Fixed room = gap(a.box, b.box, normal_);
  if (b.kind != Kind::Dynamic || a.one_way || b.one_way || b.dropping || room < 0 ||
      room + b.box.size(normal_.axis) > sight)
    return false;
  return a.layer == b.layer && a.mask == b.mask && layers_meet(a, b) && b.box.min[across] <= a.box.min[across] &&
         b.box.max[across] >= a.box.max[across];
}

void Pusher::note_obstacle(const State& state, NodeIndex node, Ref other_ref) {
  const Ref ref = graph_.nodes[node].ref;
  const Body& body = state.bodies[ref];
  const Body& other = state.bodies[other_ref];
  if (other_ref == ref || !layers_meet(body, other) || !overlap_on(body.box, other.box, normal_.across())) return;
  const Fixed distance = loads_[node].allowed;
  const Fixed room = std::max<Fixed>(gap(body.box, other.box, normal_), 0);
  if (room >= distance || !(other.sensor || is_in_the_way(state, ref, other_ref))) return;
  const NodeIndex ahead = graph_.node_of(state.bodies, other_ref);
  loads_.resize(graph_.nodes.size());
  obstacles_.push_back({node, ahead, room, other.sensor});
  if (other.sensor || other.kind != Kind::Dynamic) return;
  ask(ahead, distance - room);
  loads_[ahead].lifted |= loads_[node].lifted;
}

bool Pusher::is_in_the_way(const State& state, Ref pushed, Ref other) const {
  const Body& a = state.bodies[pushed];
  const Body& b = state.bodies[other];
  if (place_of(b.box, other) < place_of(a.box, pushed)) return false;
  if (!is_solid_between(a, b, normal_)) return false;
  if (b.kind == Kind::Kinematic && std::ranges::binary_search(pushes_, pair_key(pushed, other))) return false;
  if (!overlap(a.box, b.box)) return true;
  return !either_is_one_way(a, b) && normal_between(a.box, b.box).axis == normal_.axis;
}

// What resists is passed backward, and then what is really given is passed forward.
void Pusher::share_out() {
  for (std::size_t i = obstacles_.size(); i-- > 0;) {
    const Obstacle& obstacle = obstacles_[i];
    if (obstacle.sensor) continue;
    Fixed& allowed = loads_[obstacle.behind].allowed;
    allowed = std::min(allowed, obstacle.gap + loads_[obstacle.ahead].allowed);
  }
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.sensor) continue;
    const Load& behind = loads_[obstacle.behind];
    Fixed& given = loads_[obstacle.ahead].given;
    given = std::max(given, std::min(behind.given, behind.allowed) - obstacle.gap);
  }
}

void Pusher::apply(State& state, Period period) {
  const auto moved = [&](NodeIndex node) { return std::min(loads_[node].given, loads_[node].allowed); };
  for (const Obstacle& obstacle : obstacles_) {
    const Node& behind = graph_.nodes[obstacle.behind];
    const Node& ahead = graph_.nodes[obstacle.ahead];
    const Fixed distance = moved(obstacle.behind);
    const PairKey both = pair_key(behind.ref, ahead.ref);
    const auto after = [&](Fixed gone) {
      return period.at(gone < distance ? share(end_of_move, gone, distance) : end_of_move);
    };
    if (obstacle.sensor) {
      if (!overlap(behind.box.swept(along(normal_, distance)), ahead.box)) continue;
      pair_of(state.bodies, both).sense(after(obstacle.gap), after(-gap(behind.box, ahead.box, normal_.reversed())));
    } else if (loads_[obstacle.behind].given > obstacle.gap && distance == obstacle.gap + moved(obstacle.ahead)) {
      pair_of(state.bodies, both).press(behind.ref < ahead.ref ? normal_ : normal_.reversed(), after(obstacle.gap));
    }
  }
  for (const NodeIndex index : pushed_) {
    Node& node = graph_.nodes[index];
    node.box.shift(along(normal_, moved(index)));
    state.bodies[node.ref].box = node.box;
    state.mover_index_stale = true;
  }
}

// A push goes further than the moves from which the pairs were found.
Pair& Pusher::pair_of(const Bodies& bodies, PairKey both) {
  const std::span known(graph_.pairs.data(), sorted_pairs_);
  const auto found = std::ranges::lower_bound(known, both, {}, [&](const Pair& pair) { return graph_.key_of(pair); });
  if (found != known.end() && graph_.key_of(*found) == both) return *found;
  return graph_.pairs.emplace_back(graph_.make_pair(bodies, both));
}

void Pusher::merge_new_pairs() {
  std::vector<Pair>& pairs = graph_.pairs;
  if (pairs.size() == sorted_pairs_) return;
  std::ranges::sort(pairs, {}, [&](const Pair& pair) { return std::pair(graph_.key_of(pair), pair.began); });
  std::size_t kept = 0;
  for (std::size_t i = 1; i < pairs.size(); ++i) {
    if (graph_.key_of(pairs[i]) != graph_.key_of(pairs[kept])) pairs[++kept] = pairs[i];
    pairs[kept].ended = std::max(pairs[kept].ended, pairs[i].ended);
  }
  pairs.resize(kept + 1);
}

}  // namespace tickcheck::reference::core
