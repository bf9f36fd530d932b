#include "collision/sweep.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference::core {
namespace {

// Hits come in order of time, so one stop is the rule. This bounds the rare ring of bodies that shave slivers off
// each other's moves: past it, the body stays where it began.
constexpr int most_stops = 16;

constexpr auto comes_later = [](const Hit& a, const Hit& b) {
  return any_of(a.turn > b.turn, all_of(a.turn == b.turn, a.pair > b.pair));
};

}  // namespace

void Sweep::advance(Period period, Test test) {
  test_ = test;
  any_follower_ = false;
  move_once(period.part(0, 2), scene_.all_pairs());
  if (any_follower_) catch_up(period.part(1, 2));
}

template <class Indices>
void Sweep::move_once(Period period, const Indices& pairs) {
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
    if (!any_wish[axis]) continue;
    chain_.build_from_touches(scene_, pairs, axis);
    settle_touches<1>(axis);
    settle_touches<-1>(axis);
  }
  Sieve suspects(suspect_storage_, pairs.size());
  for (const std::uint32_t pair : pairs) suspects.offer(pair, may_hit(scene_, scene_.pairs[pair]));
  for (const std::uint32_t pair : suspects.kept()) queue_hit(pair);
  take_hits();
  if (scene_.any_sensor) {
    for (const std::uint32_t pair : pairs) sense_along_paths(scene_, scene_.pairs[pair], period_);
  }
  for (Node& node : scene_.nodes) node.box.shift({node.path[0].reach, node.path[1].reach});
}

// A follower stops at the hit, while its leader goes on. Without a second move, a chase would stutter.
void Sweep::catch_up(Period period) {
  for (Node& node : scene_.nodes) {
    for (const int axis : {0, 1})
      node.wish[axis] = (node.path[axis].rate - node.path[axis].reach) * static_cast<Fixed>(node.follows[axis]);
  }
  Sieve moving(follower_pair_storage_, scene_.pairs.size());
  for (const std::uint32_t pair : scene_.all_pairs()) {
    const Vec& a = scene_.nodes[scene_.pairs[pair].a].wish;
    const Vec& b = scene_.nodes[scene_.pairs[pair].b].wish;
    moving.offer(pair, (a[0] | a[1] | b[0] | b[1]) != 0);
  }
  for (const std::uint32_t pair : moving.kept()) scene_.find_touch(scene_.pairs[pair]);
  move_once(period, moving.kept());
}

// Faces that touch at the start are in contact for the whole move: no body goes faster than the one ahead of it.
template <int sign>
void Sweep::settle_touches(int axis) {
  Node* const nodes = scene_.nodes.data();
  Pair* const pairs = scene_.pairs.data();
  const Moment now = period_.begin;
  chain_.walk(-sign, [=](const Link& link) {
    Node& behind = nodes[link.behind(sign)];
    const Fixed room = std::max<Fixed>(nodes[link.ahead(sign)].path[axis].rate * sign, 0);
    const bool presses = all_of(behind.kind == Kind::Dynamic, behind.wish[axis] * sign > room);
    pairs[link.pair].press_if(presses, link.way, now);
    Run& run = behind.path[axis];
    run.reach = run.rate = choose(presses, std::min(run.rate * sign, room) * sign, run.rate);
  });
}

void Sweep::take_hits() {
  if (!queue_.empty() && !pairs_listed_) list_pairs_by_node();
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
  node.follows[axis] = all_of(other.rate != 0, (other.rate > 0) == (run.rate > 0));
  any_follower_ |= node.follows[axis];
  for (std::uint32_t end = first_ends_[index]; end != none; end = next_ends_[end]) {
    Pair& pair = scene_.pairs[end / 2];
    ++pair.version;
    if (may_hit(scene_, pair)) queue_hit(end / 2);
  }
}

void Sweep::list_pairs_by_node() {
  const std::span first = at_least(first_ends_, scene_.nodes.size());
  const std::span next = at_least(next_ends_, 2 * scene_.pairs.size());
  std::ranges::fill(first, none);
  for (const std::uint32_t pair : scene_.all_pairs()) {
    const std::uint32_t end = 2 * pair;
    next[end] = std::exchange(first[scene_.pairs[pair].a], end);
    next[end + 1] = std::exchange(first[scene_.pairs[pair].b], end + 1);
  }
  pairs_listed_ = true;
}

}  // namespace tickcheck::reference::core
