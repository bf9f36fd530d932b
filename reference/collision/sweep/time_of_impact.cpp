#include "collision/sweep/time_of_impact.hpp"

#include <cstdlib>

#include "geometry/slabs.hpp"

namespace tickcheck::reference::core {
namespace {

// Bodies that overlap already are treated as touching, along their exit normal.
Aabb forbidden_moves(const Node& a, const Node& b, const Pair& pair) {
  Aabb moves = minkowski_difference(a.box, b.box);
  if (pair.overlapping) (pair.touch.sign > 0 ? moves.min : moves.max)[pair.touch.axis] = pair.touch.sign * skin;
  return moves;
}

bool is_clear_at_end(const Node& a, const Node& b, const Aabb& forbidden) {
  Vec end{};
  for (const int axis : {0, 1}) {
    if (std::abs(a.path[axis].travel) + std::abs(b.path[axis].travel) >= forbidden.size(axis)) return false;
    end[axis] = a.path[axis].travel - b.path[axis].travel;
  }
  return !slab_test(end, end, forbidden);
}

// At a corner the slower axis is blocked, or y on a tie. A one-way body has only its top to block with.
Hit hit_of(const SlabCrossing& crossing, const Stretch& stretch, bool one_way) {
  const Instant time = stretch.begin + crossing.entry(stretch.duration());
  if (!crossing.enters_at_corner())
    return {.turn = time, .time_of_impact = time, .normal = crossing.normal(crossing.entry_axis())};
  const int slower = crossing.length[0] < crossing.length[1] ? 0 : 1;
  const Instant wait = share(stretch.duration(), std::min(skin, crossing.length[slower]), crossing.length[slower]);
  return {.turn = time + wait + 1, .time_of_impact = time, .normal = crossing.normal(one_way ? 1 : slower)};
}

}  // namespace

std::optional<Hit> first_hit(const ContactGraph& graph, std::uint32_t index, Test test) {
  const Pair& pair = graph.pairs[index];
  const Node& a = graph.nodes[pair.a];
  const Node& b = graph.nodes[pair.b];
  if (pair.sensor || pair.push) return std::nullopt;
  const Aabb forbidden = forbidden_moves(a, b, pair);
  if (test == Test::EndOverlap && is_clear_at_end(a, b, forbidden)) return std::nullopt;
  for (Stretch stretch; stretch.advance(a.path, b.path);) {
    const auto crossing = slab_test(stretch.from, stretch.to, forbidden);
    if (!crossing || crossing->starts_inside()) continue;
    Hit hit = hit_of(*crossing, stretch, either_is_one_way(a, b));
    if (!graph.is_solid(pair, hit.normal)) continue;
    hit.pair = index;
    hit.version = pair.version;
    return hit;
  }
  return std::nullopt;
}

void sense_along_paths(const ContactGraph& graph, Pair& pair, Period period) {
  if (!pair.sensor) return;
  const Node& a = graph.nodes[pair.a];
  const Node& b = graph.nodes[pair.b];
  const Aabb inside = minkowski_difference(a.box, b.box);
  for (Stretch stretch; stretch.advance(a.path, b.path);) {
    const auto crossing = slab_test(stretch.from, stretch.to, inside);
    if (!crossing) continue;
    pair.sense(period.at(stretch.begin + crossing->entry(stretch.duration())),
               period.at(stretch.begin + crossing->exit(stretch.duration())));
  }
}

}  // namespace tickcheck::reference::core
