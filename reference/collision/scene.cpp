#include "collision/scene.hpp"

namespace tickcheck::reference::core {

void Scene::clear(const Bodies& bodies) {
  for (const Node& node : nodes) entry(node.ref) = none;
  nodes.clear();
  pairs.clear();
  movers_ = static_cast<std::uint32_t>(bodies.movers.list.size());
  entries_.resize(movers_ + bodies.statics.list.size(), none);
  any_kinematic = false;
  any_sensor = false;
  any_friction = false;
}

// The bodies are numbered first and read afterwards, so that many reads are under way at once.
void Scene::load(const Bodies& bodies, std::span<const Couple> couples) {
  const auto known = static_cast<NodeIndex>(nodes.size());
  Sieve newcomers(newcomer_storage_, 2 * couples.size());
  const auto number = [&](Ref ref) {
    NodeIndex& index = entry(ref);
    const NodeIndex next = known + static_cast<NodeIndex>(newcomers.size());
    newcomers.offer(ref, index == none);
    return index = std::min(index, next);
  };
  static constexpr Pair blank;
  reserve_with_slack(pairs, couples.size());
  pairs.assign(couples.size(), blank);
  for (std::size_t i = 0; i < couples.size(); ++i) {
    pairs[i].a = number(first_of(couples[i]));
    pairs[i].b = number(second_of(couples[i]));
  }
  reserve_with_slack(nodes, known + newcomers.size());
  for (const Ref ref : newcomers.kept()) add_node(bodies[ref], ref);
  if (any_sensor) {
    for (Pair& pair : pairs) pair.sensor = nodes[pair.a].sensor || nodes[pair.b].sensor;
  }
  find_touches();
}

NodeIndex Scene::node_of(const Bodies& bodies, Ref ref) {
  if (entry(ref) == none) {
    entry(ref) = static_cast<NodeIndex>(nodes.size());
    add_node(bodies[ref], ref);
  }
  return entry(ref);
}

Pair Scene::make_pair(const Bodies& bodies, Couple both) {
  const bool sensor = bodies[first_of(both)].sensor || bodies[second_of(both)].sensor;
  return {.a = node_of(bodies, first_of(both)), .b = node_of(bodies, second_of(both)), .sensor = sensor};
}

void Scene::find_touches() {
  any_overlap = false;
  for (Pair& pair : pairs) find_touch(pair);
}

// Between bodies that overlap, or are not simply solid to each other.
void Scene::find_odd_touch(Pair& pair) {
  const Node& a = nodes[pair.a];
  const Node& b = nodes[pair.b];
  pair.touch = {};
  if (!adjoin(a.box, b.box) || pair.sensor || pair.push) return;
  if (overlap(a.box, b.box)) {
    if (either_is_one_way(a, b)) return;
    if (!pair.way_out) pair.way_out = way_between(a.box, b.box);
    pair.touch = pair.way_out;
    pair.overlapping = any_overlap = true;
  } else if (const Way way = way_between(a.box, b.box); is_solid(pair, way)) {
    pair.touch = way;
  }
}

}  // namespace tickcheck::reference::core
