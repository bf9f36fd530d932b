#include "collision/detect/contact_graph.hpp"

#include <algorithm>

namespace tickcheck::reference::core {

void ContactGraph::clear(const Bodies& bodies) {
  for (const Ref ref : refs()) entry(ref) = none;
  nodes.clear();
  pairs.clear();
  movers_ = static_cast<std::uint32_t>(bodies.movers.list.size());
  entries_.resize(movers_ + bodies.statics.list.size(), none);
  any_kinematic = false;
  any_sensor = false;
  any_one_way = false;
  any_friction = false;
}

void ContactGraph::load(const Bodies& bodies, std::span<const PairKey> keys) {
  TICKCHECK_ASSERT(is_sorted_set(keys));
  if (!pairs.empty()) return reload(bodies, keys);
  number_bodies(bodies, keys);
  if (any_sensor) {
    for (Pair& pair : pairs) pair.sensor = nodes[pair.a].sensor || nodes[pair.b].sensor;
  }
  find_touches();
}

// The bodies are numbered first and read afterwards, so that they can be prefetched.
void ContactGraph::number_bodies(const Bodies& bodies, std::span<const PairKey> keys) {
  const auto known = static_cast<NodeIndex>(nodes.size());
  Ref* const refs = at_least(refs_, known + 2 * keys.size() + 1).data();
  NodeIndex count = known;
  const auto number = [&](Ref ref, NodeIndex& index) {
    const NodeIndex found = std::min(index, count);
    refs[count] = ref;
    count += static_cast<NodeIndex>(found == count);
    return index = found;
  };
  static constexpr Pair blank;
  reserve_with_slack(pairs, keys.size());
  pairs.assign(keys.size(), blank);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    pairs[i].a = number(first_of(keys[i]), entries_[first_of(keys[i])]);
    pairs[i].b = number(second_of(keys[i]), entry(second_of(keys[i])));
  }
  reserve_with_slack(nodes, count);
  for (NodeIndex node = known; node < count; ++node) {
    bodies.prefetch_ahead(std::span(refs, count), node);
    add_node(bodies[refs[node]], refs[node]);
  }
}

// Most pairs were there before, and touch as they did.
void ContactGraph::reload(const Bodies& bodies, std::span<const PairKey> keys) {
  const bool keeps_touches = !touches_stale && !any_overlap;
  earlier_pairs_.swap(pairs);
  pairs.clear();
  reserve_with_slack(pairs, keys.size());
  auto earlier = earlier_pairs_.begin();
  const auto next_key = [&] { return earlier == earlier_pairs_.end() ? ~PairKey{0} : key_of(*earlier); };
  for (const PairKey both : keys) {
    PairKey known = next_key();
    for (; known < both; known = next_key()) ++earlier;
    if (known == both) {
      pairs.push_back(*earlier++);
    } else {
      find_touch(pairs.emplace_back(make_pair(bodies, both)));
    }
  }
  if (keeps_touches) return;
  for (Pair& pair : pairs) pair.exit_normal = pair.push = {};
  find_touches();
}

NodeIndex ContactGraph::node_of(const Bodies& bodies, Ref ref) {
  if (entry(ref) == none) {
    entry(ref) = static_cast<NodeIndex>(nodes.size());
    at_least(refs_, nodes.size() + 1).back() = ref;
    add_node(bodies[ref], ref);
  }
  return entry(ref);
}

Pair ContactGraph::make_pair(const Bodies& bodies, PairKey both) {
  const bool sensor = bodies[first_of(both)].sensor || bodies[second_of(both)].sensor;
  return {.a = node_of(bodies, first_of(both)), .b = node_of(bodies, second_of(both)), .sensor = sensor};
}

void ContactGraph::find_touches() {
  any_overlap = touches_stale = false;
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
