#include "collision/sweep.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace tickcheck::reference::core {
namespace {

// Hits come in order of time, so one stop is the rule. This bounds the rare ring of bodies that shave slivers off
// each other's moves: past it, the body stays where it began.
constexpr int most_stops = 16;

constexpr auto comes_later = [](const Hit& a, const Hit& b) {
  return std::tie(a.turn, a.pair) > std::tie(b.turn, b.pair);
};

}  // namespace

void Sweep::advance(Period period, Test test) {
  test_ = test;
  move_once(period.part(0, 2));
  if (!wish_to_catch_up()) return;
  scene_.find_touches();
  move_once(period.part(1, 2));
}

void Sweep::move_once(Period period) {
  period_ = period;
  std::array<bool, 2> any_wish{};
  for (Node& node : scene_.nodes) {
    for (const int axis : {0, 1}) {
      node.wish[axis] = node.box.confine(axis, node.wish[axis]);
      node.path[axis] = Run::of(node.wish[axis]);
      any_wish[axis] |= node.wish[axis] != 0;
    }
    node.follows = {};
    node.stops = {};
  }
  for (const int axis : {0, 1}) {
    if (any_wish[axis]) settle_touches(axis);
  }
  take_hits();
  if (scene_.any_sensor) {
    for (Pair& pair : scene_.pairs) {
      if (pair.sensor) sense_along_paths(scene_, pair, period_);
    }
  }
  for (Node& node : scene_.nodes) node.box.shift({node.path[0].reach, node.path[1].reach});
}

// A follower stops at the hit, while its leader goes on. Without a second move, a chase would stutter.
bool Sweep::wish_to_catch_up() {
  bool any = false;
  for (Node& node : scene_.nodes) {
    for (const int axis : {0, 1}) {
      node.wish[axis] = node.follows[axis] ? node.path[axis].rate - node.path[axis].reach : 0;
      any |= node.wish[axis] != 0;
    }
  }
  return any;
}

// Faces that touch at the start are in contact for the whole move: no body goes faster than the one ahead of it.
void Sweep::settle_touches(int axis) {
  chain_.build_from_touches(scene_, axis);
  for (const int sign : {1, -1}) {
    chain_.walk(-sign, [&](const Link& link) {
      Node& behind = scene_.nodes[link.behind(sign)];
      const Fixed room = std::max<Fixed>(scene_.nodes[link.ahead(sign)].path[axis].rate * sign, 0);
      if (behind.kind != Kind::Dynamic || behind.wish[axis] * sign <= room) return;
      scene_.pairs[link.pair].press(link.way, period_.begin);
      if (behind.path[axis].rate * sign > room) behind.path[axis] = Run::of(room * sign);
    });
  }
}

void Sweep::take_hits() {
  for (std::uint32_t pair = 0; pair < scene_.pairs.size(); ++pair) queue_hit(pair);
  if (!queue_.empty() && pair_starts_.empty()) list_pairs_by_node();
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end(), comes_later);
    const Hit hit = queue_.back();
    queue_.pop_back();
    if (hit.version == scene_.pairs[hit.pair].version) take(hit);
  }
}

void Sweep::queue_hit(std::uint32_t pair) {
  const std::optional<Hit> hit = first_hit(scene_, pair, test_);
  if (!hit) return;
  queue_.push_back(*hit);
  std::push_heap(queue_.begin(), queue_.end(), comes_later);
}

// Whichever is moving into the other stops on that axis, with their faces exactly together.
void Sweep::take(const Hit& hit) {
  Pair& pair = scene_.pairs[hit.pair];
  const int axis = hit.way.axis;
  const NodeIndex low = pair.low(hit.way);
  const NodeIndex high = pair.high(hit.way);
  const Run rising = scene_.nodes[low].path[axis];
  const Run falling = scene_.nodes[high].path[axis];
  const bool low_closes = rising.heads(1, hit.time);
  const bool high_closes = falling.heads(-1, hit.time);
  const bool sunk = pair.overlapping && pair.touch == hit.way;
  const Fixed apart = sunk ? 0 : gap(scene_.nodes[pair.a].box, scene_.nodes[pair.b].box, hit.way);

  pair.press(hit.way, period_.at(hit.time));
  const auto is_kinematic = [&](NodeIndex node) { return scene_.nodes[node].kind == Kind::Kinematic; };
  if ((low_closes && is_kinematic(low)) || (high_closes && is_kinematic(high))) pair.push = hit.way;

  if (low_closes && high_closes) {
    const Fixed meeting = share(apart, rising.rate, rising.rate - falling.rate);
    stop(low, axis, meeting, falling);
    stop(high, axis, meeting - apart, rising);
  } else if (low_closes) {
    stop(low, axis, falling.at(hit.time) + apart, falling);
  } else {
    stop(high, axis, rising.at(hit.time) - apart, rising);
  }
}

void Sweep::stop(NodeIndex index, int axis, Fixed distance, const Run& other) {
  Node& node = scene_.nodes[index];
  if (node.kind != Kind::Dynamic) return;
  Run& run = node.path[axis];
  run.cut(++node.stops[axis] > most_stops ? 0 : distance);
  node.follows[axis] = other.rate != 0 && (other.rate > 0) == (run.rate > 0);
  for (std::uint32_t i = pair_starts_[index]; i < pair_starts_[index + 1]; ++i) {
    ++scene_.pairs[pairs_by_node_[i]].version;
    queue_hit(pairs_by_node_[i]);
  }
}

void Sweep::list_pairs_by_node() {
  pair_starts_.assign(scene_.nodes.size() + 2, 0);
  for (const Pair& pair : scene_.pairs) {
    ++pair_starts_[pair.a + 2];
    ++pair_starts_[pair.b + 2];
  }
  std::partial_sum(pair_starts_.begin(), pair_starts_.end(), pair_starts_.begin());
  pairs_by_node_.resize(2 * scene_.pairs.size());
  for (std::uint32_t index = 0; index < scene_.pairs.size(); ++index) {
    pairs_by_node_[pair_starts_[scene_.pairs[index].a + 1]++] = index;
    pairs_by_node_[pair_starts_[scene_.pairs[index].b + 1]++] = index;
  }
}

}  // namespace tickcheck::reference::core
