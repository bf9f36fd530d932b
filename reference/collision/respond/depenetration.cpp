#include "collision/respond/depenetration.hpp"

#include <algorithm>

namespace tickcheck::reference::core {
namespace {

// Two dynamic bodies ease apart by this much a step. A body leaves a wall at once.
constexpr Fixed max_depenetration = 4 * one;

}  // namespace

void Depenetration::choose_exit_normals(const State& state) {
  leave_seams();
  keep_crushes(state);
}

void Depenetration::keep_crushes(const State& state) {
  for (const Crush& crush : state.crushes) {
    const auto pair =
        std::ranges::lower_bound(graph_.pairs, crush.bodies, {}, [&](const Pair& p) { return graph_.key_of(p); });
    if (pair == graph_.pairs.end() || graph_.key_of(*pair) != crush.bodies || !pair->overlapping) continue;
    pair->touch = pair->exit_normal = crush.normal;
  }
}

// A body sunk in the seam of two tiles would be pushed by each into the other. It leaves by their common surface.
void Depenetration::leave_seams() {
  const auto is_in_wall = [&](const Pair& pair) {
    return pair.overlapping && graph_.nodes[pair.b].kind == Kind::Static;
  };
  walled_sides_.assign(graph_.nodes.size(), 0);
  for (const Pair& pair : graph_.pairs) {
    if (pair.touch && graph_.nodes[pair.b].kind == Kind::Static) walled_sides_[pair.a] |= side_bit(pair.touch);
  }
  for (Pair& pair : graph_.pairs) {
    if (!is_in_wall(pair) || (walled_sides_[pair.a] & side_bit(pair.touch.reversed())) == 0) continue;
    const Aabb& body = graph_.nodes[pair.a].box;
    const Aabb& wall = graph_.nodes[pair.b].box;
    const Normal other = normal_on(body, wall, pair.touch.across());
    if (-gap(body, wall, other) <= 2 * body.size(other.axis)) pair.touch = pair.exit_normal = other;
  }
}

// Correcting pair by pair would deadlock in a row. On each axis the overlaps demand "at least this far apart": one pass
// meets them all by moving bodies up, another by moving them down, and the mean of the two is even-handed.
void Depenetration::plan(std::vector<Correction>& corrections) {
  moves_.assign(graph_.nodes.size(), {});
  for (const int axis : {0, 1}) {
    chain_.build_from_touches(graph_, graph_.all_pairs(), axis);
    demands_.assign(graph_.nodes.size(), {});
    pass_on_demands(1);
    pass_on_demands(-1);
    for (const NodeIndex index : chain_.order()) {
      const Demand& demand = demands_[index];
      const Fixed least = demand.by_walls[1];
      const Fixed most = -demand.by_walls[0];
      const Fixed even = (demand.by_bodies[1] - demand.by_bodies[0]) / 2;
      const Fixed move = least <= most ? std::clamp(even, least, most) : (least + most) / 2;
      moves_[index][axis] = graph_.nodes[index].box.confine(axis, move);
    }
  }
  for (NodeIndex index = 0; index < moves_.size(); ++index) {
    const Node& node = graph_.nodes[index];
    if (node.kind == Kind::Dynamic && moves_[index] != Vec{}) corrections.push_back({node.ref, moves_[index]});
  }
}

void Depenetration::pass_on_demands(int sign) {
  const int side = sign > 0 ? 1 : 0;
  chain_.walk(sign, [&](const Link& link) {
    const Pair& pair = graph_.pairs[link.pair];
    const Fixed depth = pair.overlapping ? -gap(graph_.nodes[pair.a].box, graph_.nodes[pair.b].box, link.normal) : 0;
    const Demand& behind = demands_[link.behind(sign)];
    Demand& ahead = demands_[link.ahead(sign)];
    if (graph_.nodes[link.behind(sign)].kind != Kind::Dynamic) {
      ahead.by_walls[side] = std::max(ahead.by_walls[side], depth);
      return;
    }
    const Fixed step = std::min(depth, max_depenetration);
    ahead.by_bodies[side] = std::max(ahead.by_bodies[side], behind.by_bodies[side] + step);
    ahead.by_walls[side] = std::max(ahead.by_walls[side], behind.by_walls[side] + step);
  });
}

}  // namespace tickcheck::reference::core
