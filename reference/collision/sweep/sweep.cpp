#include "collision/sweep/sweep.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace tickcheck::reference::core {
namespace {

// Hits come in order of time, so one stop is the rule. This bounds the rare ring of bodies that shave slivers off
// each other's moves: past it, the body stays where it began.
constexpr int most_stops = 16;
constexpr std::size_t nodes_that_fit_a_cache = 4096;

constexpr auto comes_later = [](const Hit& a, const Hit& b) {
  return any_of(a.turn > b.turn, all_of(a.turn == b.turn, a.pair > b.pair));
};

}  // namespace

void Sweep::advance(Period period, Test test) {
  test_ = test;
  any_follower_ = false;
  graph_.touches_stale = true;
  move_once(period.part(0, 2), graph_.all_pairs());
  if (any_follower_) catch_up(period.part(1, 2));
}

template <class Indices>
void Sweep::move_once(Period period, const Indices& pairs) {
  period_ = period;
  std::array<bool, 2> any_wish{};
  for (Node& node : graph_.nodes) {
    for (const int axis : {0, 1}) {
      node.wish[axis] = node.box.confine(axis, node.wish[axis]);
      node.path[axis] = Run::of(node.wish[axis]);
      any_wish[axis] |= node.wish[axis] != 0;
    }
    node.follows = {};
    node.stops = {};
  }
  for (const int axis : {0, 1}) {
    if (!any_wish[axis]) continue;
    chain_.build_from_touches(graph_, pairs, axis);
    settle_touches<1>(axis);
    settle_touches<-1>(axis);
  }
  Sieve candidates(candidate_storage_, pairs.size());
  for (const std::uint32_t pair : pairs) {
    // No path has a bend yet.
    const Node& a = graph_.nodes[graph_.pairs[pair].a];
    const Node& b = graph_.nodes[graph_.pairs[pair].b];
    candidates.offer(pair, Gaps(a.box, b.box).can_meet(travel_of(a.path) - travel_of(b.path)));
  }
  for (const std::uint32_t pair : candidates.kept()) queue_hit(pair);
  take_hits();
  press_faces_that_stopped();
  if (graph_.any_sensor) {
    for (const std::uint32_t pair : pairs) sense_along_paths(graph_, graph_.pairs[pair], period_);
  }
  for (Node& node : graph_.nodes) {
    const Vec move{node.path[0].travel, node.path[1].travel};
    TICKCHECK_ASSERT(part_within(move[0], node.wish[0]) == move[0] && part_within(move[1], node.wish[1]) == move[1]);
    node.box.shift(move);
  }
}

// A follower stops at the hit, while its leader goes on. Without a second move, a chase would stutter.
void Sweep::catch_up(Period period) {
  for (Node& node : graph_.nodes) {
    for (const int axis : {0, 1})
      node.wish[axis] = (node.path[axis].rate - node.path[axis].travel) * static_cast<Fixed>(node.follows[axis]);
  }
  Sieve moving(follower_pair_storage_, graph_.pairs.size());
  for (const std::uint32_t pair : graph_.all_pairs()) {
    const Vec& a = graph_.nodes[graph_.pairs[pair].a].wish;
    const Vec& b = graph_.nodes[graph_.pairs[pair].b].wish;
    moving.offer(pair, (a[0] | a[1] | b[0] | b[1]) != 0);
  }
  for (const std::uint32_t pair : moving.kept()) graph_.find_touch(graph_.pairs[pair]);
  move_once(period, moving.kept());
}

// Faces that touch at the start are in contact for the whole move: no body goes faster than the one ahead of it.
template <int sign>
void Sweep::settle_touches(int axis) {
  Node* const nodes = graph_.nodes.data();
  Pair* const pairs = graph_.pairs.data();
  const Moment now = period_.begin;
  chain_.walk(-sign, [=](const Link& link) {
    Node& behind = nodes[link.behind(sign)];
    const Fixed room = std::max<Fixed>(nodes[link.ahead(sign)].path[axis].rate * sign, 0);
    const bool presses = all_of(behind.kind == Kind::Dynamic, behind.wish[axis] * sign > room);
    pairs[link.pair].press_if(presses, link.normal, now);
    Run& run = behind.path[axis];
    run.travel = run.rate = choose(presses, std::min(run.rate * sign, room) * sign, run.rate);
  });
}

// Hits come in order of time, and so from all over memory. The next is at the top of the heap, and the one after it
// just below. Each needs its pair first, then its bodies' lists, and then their neighbours.
[[gnu::always_inline]] inline void Sweep::prefetch_next_hits() const {
  if (queue_.size() < 7) return;
  for (const Hit& hit : std::span(queue_).subspan(3, 4)) __builtin_prefetch(&graph_.pairs[hit.pair]);
  for (const Hit& hit : std::span(queue_).subspan(1, 2)) {
    __builtin_prefetch(adjacency_.of(graph_.pairs[hit.pair].a).data());
    __builtin_prefetch(adjacency_.of(graph_.pairs[hit.pair].b).data());
  }
  const Pair& next = graph_.pairs[queue_.front().pair];
  for (const NodeIndex end : {next.a, next.b}) {
    for (const auto [node, pair] : adjacency_.of(end).first(std::min<std::size_t>(adjacency_.of(end).size(), 8))) {
      __builtin_prefetch(&graph_.nodes[node].box);
      __builtin_prefetch(&graph_.nodes[node].path[1]);
      __builtin_prefetch(&graph_.pairs[pair]);
    }
  }
}

void Sweep::take_hits() {
  if (!queue_.empty() && !std::exchange(pairs_listed_, true)) adjacency_.build(graph_);
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end(), comes_later);
    const Hit hit = queue_.back();
    queue_.pop_back();
    if (graph_.nodes.size() > nodes_that_fit_a_cache) prefetch_next_hits();
    if (hit.version == graph_.pairs[hit.pair].version) take(hit);
  }
}

void Sweep::queue_hit(std::uint32_t pair) {
  const std::optional<Hit> hit = first_hit(graph_, pair, test_);
  if (!hit) return;
  queue_.push_back(*hit);
  std::push_heap(queue_.begin(), queue_.end(), comes_later);
}

// Whichever is moving into the other stops on that axis, with their faces exactly together.
void Sweep::take(const Hit& hit) {
  Pair& pair = graph_.pairs[hit.pair];
  const int axis = hit.normal.axis;
  const NodeIndex low = pair.low(hit.normal);
  const NodeIndex high = pair.high(hit.normal);
  const Run rising = graph_.nodes[low].path[axis];
  const Run falling = graph_.nodes[high].path[axis];
  const bool low_closes = rising.heads(1, hit.time_of_impact);
  const bool high_closes = falling.heads(-1, hit.time_of_impact);
  const bool sunk = pair.overlapping && pair.touch == hit.normal;
  const Fixed apart = sunk ? 0 : gap(graph_.nodes[pair.a].box, graph_.nodes[pair.b].box, hit.normal);

  pair.press(hit.normal, period_.at(hit.time_of_impact));
  const auto is_kinematic = [&](NodeIndex node) { return graph_.nodes[node].kind == Kind::Kinematic; };
  if ((low_closes && is_kinematic(low)) || (high_closes && is_kinematic(high))) pair.push = hit.normal;

  if (low_closes) press_level_faces(low, Normal::along(axis, 1), hit);
  if (high_closes) press_level_faces(high, Normal::along(axis, -1), hit);

  if (low_closes && high_closes) {
    const Fixed to_impact = share(apart, rising.rate, rising.rate - falling.rate);
    stop(low, axis, to_impact, falling);
    stop(high, axis, to_impact - apart, rising);
  } else if (low_closes) {
    stop(low, axis, falling.at(hit.time_of_impact) + apart, falling);
  } else {
    stop(high, axis, rising.at(hit.time_of_impact) - apart, rising);
  }
}

// Hits at one instant are one event. The first stops the body, so the others would otherwise never be found.
void Sweep::press_level_faces(NodeIndex index, Normal heading, const Hit& hit) {
  const Instant time = hit.time_of_impact;
  const auto box_of = [&](const Node& node) {
    Aabb box = node.box;
    box.shift({node.path[0].at(time), node.path[1].at(time)});
    return box;
  };
  const auto speed_of = [&](const Node& node) {
    const Run& run = node.path[heading.axis];
    return time < run.stop ? run.rate * heading.sign : 0;
  };
  const Node& own = graph_.nodes[index];
  if (own.kind != Kind::Dynamic) return;
  const std::span neighbours = adjacency_.of(index);
  Sieve ahead(candidate_storage_, neighbours.size());
  for (const auto [node, pair] : neighbours) {
    const Node& other = graph_.nodes[node];
    const Fixed widest_gap = gap(own.box, other.box, heading) + std::abs(other.path[heading.axis].travel);
    ahead.offer(pair, all_of(widest_gap >= -2 * skin, graph_.pairs[pair].pressed[heading.axis] == 0));
  }
  for (const std::uint32_t candidate : ahead.kept()) {
    Pair& pair = graph_.pairs[candidate];
    if (pair.sensor || pair.push || pair.overlapping) continue;
    const Node& other = graph_.nodes[pair.a == index ? pair.b : pair.a];
    const Aabb own_box = box_of(own);
    const Aabb other_box = box_of(other);
    // At its time of impact a body is one skin deep, and so is within a skin of that in any face that is level.
    if (std::abs(gap(own_box, other_box, heading) + skin) > skin || !overlap_on(own_box, other_box, heading.across()))
      continue;
    const Normal normal = pair.a == index ? heading : heading.reversed();
    if (!graph_.is_solid(pair, normal)) continue;
    if (speed_of(own) > speed_of(other) + skin) {
      pair.press(normal, period_.at(time));
    } else {
      level_faces_.push_back({candidate, normal, period_.at(time)});
    }
  }
}

// Two bodies that fall face to face may land in one instant. They press, whichever of the two hits was taken first.
void Sweep::press_faces_that_stopped() {
  for (const LevelFace& face : level_faces_) {
    Pair& pair = graph_.pairs[face.pair];
    const Node& a = graph_.nodes[pair.a];
    const Node& b = graph_.nodes[pair.b];
    const Fixed parted = (b.path[face.normal.axis].travel - a.path[face.normal.axis].travel) * face.normal.sign;
    if (gap(a.box, b.box, face.normal) + parted <= skin) pair.press(face.normal, face.when);
  }
  level_faces_.clear();
}

void Sweep::stop(NodeIndex index, int axis, Fixed distance, const Run& other) {
  Node& node = graph_.nodes[index];
  if (node.kind != Kind::Dynamic) return;
  Run& run = node.path[axis];
  run.cut(++node.stops[axis] > most_stops ? 0 : distance);
  node.follows[axis] = all_of(other.rate != 0, (other.rate > 0) == (run.rate > 0));
  any_follower_ |= node.follows[axis];
  const std::span neighbours = adjacency_.of(index);
  Sieve candidates(candidate_storage_, neighbours.size());
  for (const auto [neighbour, pair] : neighbours) {
    ++graph_.pairs[pair].version;
    candidates.offer(pair, may_hit(node, graph_.nodes[neighbour]));
  }
  for (const std::uint32_t pair : candidates.kept()) queue_hit(pair);
}

}  // namespace tickcheck::reference::core
