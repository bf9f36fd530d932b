#include "collision/respond/depenetration.hpp"

#include <algorithm>

namespace tickcheck::reference::core {
namespace {

// Two dynamic bodies ease apart by this much a step. A body leaves a wall at once.
constexpr Fixed max_depenetration = 4 * one;

}  // namespace

void Depenetration::choose_exit_normals(State& state, Space& space) {
  leave_walls(state, space);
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

void Depenetration::leave_walls(State& state, Space& space) {
  buried_.assign(graph_.nodes.size(), false);
  for (auto pair = graph_.pairs.begin(); pair != graph_.pairs.end();) {
    const NodeIndex node = pair->a;
    wall_pairs_.clear();
    for (; pair != graph_.pairs.end() && pair->a == node; ++pair) {
      if (pair->overlapping && graph_.nodes[pair->b].kind == Kind::Static) wall_pairs_.push_back(&*pair);
    }
    if (!wall_pairs_.empty()) buried_[node] = !wall_exit_.choose(graph_, wall_pairs_, state, space);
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
    for (const int sign : {1, -1}) drop_needless_moves(axis, sign);
  }
  for (NodeIndex index = 0; index < moves_.size(); ++index) {
    const Node& node = graph_.nodes[index];
    if (node.kind == Kind::Dynamic && moves_[index] != Vec{}) corrections.push_back({node.ref, moves_[index]});
  }
}

// A body that only touches another makes room for as far as that one can really go. Otherwise one that lies on a stuck
// body would be lifted in every step, and fall back.
void Depenetration::drop_needless_moves(int axis, int sign) {
  const auto move_of = [&](NodeIndex node) {
    return graph_.nodes[node].kind == Kind::Dynamic ? std::max<Fixed>(moves_[node][axis] * sign, 0) : 0;
  };
  const auto cap = [&](NodeIndex node, Fixed most) {
    moves_[node][axis] = std::min(moves_[node][axis] * sign, most) * sign;
  };
  chain_.walk(-sign, [&](const Link& link) { cap(link.behind(sign), move_of(link.ahead(sign))); });
  needs_.assign(graph_.nodes.size(), 0);
  chain_.walk(sign, [&](const Link& link) {
    const NodeIndex behind = link.behind(sign);
    const Fixed need = graph_.pairs[link.pair].overlapping ? unbounded : std::min(move_of(behind), needs_[behind]);
    needs_[link.ahead(sign)] = std::max(needs_[link.ahead(sign)], need);
  });
  for (const NodeIndex node : chain_.order()) cap(node, needs_[node]);
}

void Depenetration::pass_on_demands(int sign) {
  const int side = sign > 0 ? 1 : 0;
  chain_.walk(sign, [&](const Link& link) {
    const Pair& pair = graph_.pairs[link.pair];
    const bool stays = buried_[pair.a] && graph_.nodes[pair.b].kind == Kind::Static;
    const Fixed depth =
        pair.overlapping && !stays ? -gap(graph_.nodes[pair.a].box, graph_.nodes[pair.b].box, link.normal) : 0;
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
