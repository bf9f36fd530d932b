#include "collision/hit.hpp"

#include <cstdlib>

#include "geometry/passage.hpp"

namespace tickcheck::reference::core {
namespace {

// Bodies that overlap already are treated as touching, on the side of their way out.
Aabb forbidden_moves(const Node& a, const Node& b, const Pair& pair) {
  Aabb moves = moves_into(a.box, b.box);
  if (pair.overlapping) (pair.touch.sign > 0 ? moves.min : moves.max)[pair.touch.axis] = pair.touch.sign * skin;
  return moves;
}

bool is_clear_at_end(const Node& a, const Node& b, const Aabb& forbidden) {
  Vec end{};
  for (const int axis : {0, 1}) {
    if (std::abs(a.path[axis].reach) + std::abs(b.path[axis].reach) >= forbidden.size(axis)) return false;
    end[axis] = a.path[axis].reach - b.path[axis].reach;
  }
  return !pass_through(end, end, forbidden);
}

// At a corner the slower axis is blocked, or y on a tie. A one-way body has only its top to block with.
Hit hit_of(const Passage& passage, const Stretch& stretch, bool one_way) {
  const Instant time = stretch.begin + passage.entry(stretch.duration());
  if (!passage.enters_at_corner()) return {.turn = time, .time = time, .way = passage.way(passage.entry_axis())};
  const int slower = passage.length[0] < passage.length[1] ? 0 : 1;
  const Instant wait = share(stretch.duration(), std::min(skin, passage.length[slower]), passage.length[slower]);
  return {.turn = time + wait + 1, .time = time, .way = passage.way(one_way ? 1 : slower)};
}

}  // namespace

std::optional<Hit> first_hit(const Scene& scene, std::uint32_t index, Test test) {
  const Pair& pair = scene.pairs[index];
  const Node& a = scene.nodes[pair.a];
  const Node& b = scene.nodes[pair.b];
  if (pair.sensor || pair.push) return std::nullopt;
  const Aabb forbidden = forbidden_moves(a, b, pair);
  if (test == Test::EndOverlap && is_clear_at_end(a, b, forbidden)) return std::nullopt;
  for (Stretch stretch; stretch.advance(a.path, b.path);) {
    const auto passage = pass_through(stretch.from, stretch.to, forbidden);
    if (!passage || passage->starts_inside()) continue;
    Hit hit = hit_of(*passage, stretch, either_is_one_way(a, b));
    if (!scene.is_solid(pair, hit.way)) continue;
    hit.pair = index;
    hit.version = pair.version;
    return hit;
  }
  return std::nullopt;
}

void sense_along_paths(const Scene& scene, Pair& pair, Period period) {
  if (!pair.sensor) return;
  const Node& a = scene.nodes[pair.a];
  const Node& b = scene.nodes[pair.b];
  const Aabb inside = moves_into(a.box, b.box);
  for (Stretch stretch; stretch.advance(a.path, b.path);) {
    const auto passage = pass_through(stretch.from, stretch.to, inside);
    if (!passage) continue;
    pair.sense(period.at(stretch.begin + passage->entry(stretch.duration())),
               period.at(stretch.begin + passage->exit(stretch.duration())));
  }
}

}  // namespace tickcheck::reference::core
