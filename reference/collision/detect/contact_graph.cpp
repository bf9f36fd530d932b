#include "collision/detect/contact_graph.hpp"

namespace tickcheck::reference::core {

void ContactGraph::clear(const Bodies& bodies) {
  for (const Node& node : nodes) entry(node.ref) = none;
  nodes.clear();
  pairs.clear();
  earlier_pairs_.clear();
  movers_ = static_cast<std::uint32_t>(bodies.movers.list.size());
  entries_.resize(movers_ + bodies.statics.list.size(), none);
  any_kinematic = false;
  any_sensor = false;
  any_friction = false;
}

// The bodies are numbered first and read afterwards, so that their cache misses overlap.
void ContactGraph::load(const Bodies& bodies, std::span<const PairKey> keys) {
  TICKCHECK_ASSERT(is_sorted_set(keys));
  const auto known = static_cast<NodeIndex>(nodes.size());
  Sieve newcomers(newcomer_storage_, 2 * keys.size());
  const auto number = [&](Ref ref) {
    NodeIndex& index = entry(ref);
    const NodeIndex next = known + static_cast<NodeIndex>(newcomers.size());
    newcomers.offer(ref, index == none);
    return index = std::min(index, next);
  };
  static constexpr Pair blank;
  if (!pairs.empty()) earlier_pairs_.swap(pairs);
  reserve_with_slack(pairs, keys.size());
  pairs.assign(keys.size(), blank);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    pairs[i].a = number(first_of(keys[i]));
    pairs[i].b = number(second_of(keys[i]));
  }
  reserve_with_slack(nodes, known + newcomers.size());
  for (const Ref ref : newcomers.kept()) add_node(bodies[ref], ref);
  if (any_sensor) {
    for (Pair& pair : pairs) pair.sensor = nodes[pair.a].sensor || nodes[pair.b].sensor;
  }
  restore_presses();
  find_touches();
}

void ContactGraph::restore_presses() {
  auto pair = pairs.begin();
  for (const Pair& earlier : earlier_pairs_) {
    if (!earlier.was_pressed() && !earlier.was_sensed()) continue;
    while (pair != pairs.end() && key_of(*pair) < key_of(earlier)) ++pair;
    if (pair == pairs.end() || key_of(*pair) != key_of(earlier)) continue;
    pair->pressed = earlier.pressed;
    pair->began = earlier.began;
    pair->ended = earlier.ended;
  }
}

NodeIndex ContactGraph::node_of(const Bodies& bodies, Ref ref) {
  if (entry(ref) == none) {
    entry(ref) = static_cast<NodeIndex>(nodes.size());
    add_node(bodies[ref], ref);
  }
  return entry(ref);
}

Pair ContactGraph::make_pair(const Bodies& bodies, PairKey both) {
  const bool sensor = bodies[first_of(both)].sensor || bodies[second_of(both)].sensor;
  return {.a = node_of(bodies, first_of(both)), .b = node_of(bodies, second_of(both)), .sensor = sensor};
}

void ContactGraph::find_touches() {
  any_overlap = false;
  for (Pair& pair : pairs) find_touch(pair);
}

// Between bodies that overlap, or are not simply solid to each other.
void ContactGraph::find_special_touch(Pair& pair) {
  const Node& a = nodes[pair.a];
  const Node& b = nodes[pair.b];
  pair.touch = {};
  if (!adjoin(a.box, b.box) || pair.sensor || pair.push) return;
  if (overlap(a.box, b.box)) {
    if (either_is_one_way(a, b)) return;
    if (!pair.exit_normal) pair.exit_normal = normal_between(a.box, b.box);
    pair.touch = pair.exit_normal;
    pair.overlapping = any_overlap = true;
  } else if (const Normal normal = normal_between(a.box, b.box); is_solid(pair, normal)) {
    pair.touch = normal;
  }
}

}  // namespace tickcheck::reference::core
