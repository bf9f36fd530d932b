#include "collision/scene.hpp"

namespace tickcheck::reference::core {

void Scene::clear(const Bodies& bodies) {
  for (const Node& node : nodes) entry(node.ref) = none;
  nodes.clear();
  pairs.clear();
  mover_nodes_.resize(bodies.movers.list.size(), none);
  static_nodes_.resize(bodies.statics.list.size(), none);
  any_kinematic = false;
  any_sensor = false;
  any_friction = false;
}

void Scene::load(const Bodies& bodies, std::span<const Couple> couples) {
  pairs.clear();
  for (const Couple both : couples) pairs.push_back(make_pair(bodies, both));
  find_touches();
}

NodeIndex Scene::node_of(const Bodies& bodies, Ref ref) {
  NodeIndex& index = entry(ref);
  if (index != none) return index;
  const Body& body = bodies[ref];
  nodes.push_back({.box = body.box, .ref = ref, .kind = body.kind, .one_way = body.one_way});
  any_kinematic |= body.kind == Kind::Kinematic;
  any_friction |= body.rough;
  return index = static_cast<NodeIndex>(nodes.size() - 1);
}

Pair Scene::make_pair(const Bodies& bodies, Couple both) {
  const bool sensor = bodies[first_of(both)].sensor || bodies[second_of(both)].sensor;
  any_sensor |= sensor;
  return {.a = node_of(bodies, first_of(both)), .b = node_of(bodies, second_of(both)), .sensor = sensor};
}

void Scene::find_touches() {
  any_overlap = false;
  for (Pair& pair : pairs) {
    const Node& a = nodes[pair.a];
    const Node& b = nodes[pair.b];
    pair.touch = {};
    pair.overlapping = false;
    if (!adjoin(a.box, b.box) || pair.sensor || pair.push) continue;
    if (overlap(a.box, b.box)) {
      if (a.one_way || b.one_way) continue;
      if (!pair.way_out) pair.way_out = way_between(a.box, b.box);
      pair.touch = pair.way_out;
      pair.overlapping = any_overlap = true;
    } else if (const Way way = way_between(a.box, b.box); is_solid(pair, way)) {
      pair.touch = way;
    }
  }
}

}  // namespace tickcheck::reference::core
