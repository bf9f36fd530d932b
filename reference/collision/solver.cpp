#include "collision/solver.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickcheck::reference::core {
namespace {

// Past this many pair tests a step, substeps grow longer, and those too long for an overlap test are swept.
constexpr Fixed most_substep_tests = 2'000'000;

}  // namespace

bool Solver::push(State& state) {
  const auto pushes = [&](const Pair& pair) {
    return pair.touch &&
           may_push(state.bodies[graph.nodes[pair.a].ref], state.bodies[graph.nodes[pair.b].ref], pair.touch);
  };
  return std::ranges::any_of(graph.pairs, pushes) && impacts_.fit_moves(state, Growth::Allowed);
}

void Solver::move(State& state, std::size_t pairs_in_world) {
  if (graph.nodes.empty()) return;
  for (Pair& pair : graph.pairs) pair.rest = pair.touch;
  if (graph.any_friction && !graph.moves_fitted) impacts_.fit_moves(state, Growth::Forbidden);
  if (state.def.collision == Collision::Swept) {
    for (NodeIndex node = 0; node < graph.nodes.size(); ++node) {
      state.bodies.prefetch_ahead(graph.refs(), node);
      graph.nodes[node].wish = state.bodies[graph.refs()[node]].move;
    }
    sweep.advance(moving_period, Test::WholePath);
  } else {
    move_in_substeps(state, count_substeps(state, pairs_in_world));
  }
  for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
    state.bodies.prefetch_ahead(graph.refs(), index);
    const Node& node = graph.nodes[index];
    if (node.kind == Kind::Static) continue;
    Body& body = state.bodies.movers.list[node.ref];
    body.box = node.box;
    body.placed = true;
  }
}

// Each substep goes along x and then along y. On the diagonal, an overlap test would miss the corners that it cuts.
void Solver::move_in_substeps(const State& state, Fixed count) {
  whole_moves_.clear();
  for (const Node& node : graph.nodes) whole_moves_.push_back(state.bodies[node.ref].move);
  origins_.resize(graph.nodes.size());
  std::array<bool, 2> moving{true, true};
  for (Fixed index = 0; index < count; ++index) {
    for (const int axis : {0, 1}) moving[axis] = moving[axis] && take_substep(axis, index, count);
  }
}

// The parts add up to the whole move exactly. A body that is held fast gives up the rest of it on that axis.
bool Solver::take_substep(int axis, Fixed index, Fixed count) {
  const auto part_of = [&](Fixed whole) {
    const Fixed rest = whole % count;
    return whole / count + rest * (index + 1) / count - rest * index / count;
  };
  for (NodeIndex i = 0; i < graph.nodes.size(); ++i) {
    Node& node = graph.nodes[i];
    node.wish = {};
    if (whole_moves_[i][axis] != 0) node.wish[axis] = part_of(whole_moves_[i][axis]);
    origins_[i] = node.wish[axis] != 0 ? node.box.min[axis] : 2 * world_edge;
  }
  graph.find_touches();
  sweep.advance(moving_period.part(static_cast<Moment>(2 * index + axis), static_cast<Moment>(2 * count)),
                Test::EndOverlap);
  bool any_left = false;
  for (NodeIndex i = 0; i < graph.nodes.size(); ++i) {
    if (graph.nodes[i].box.min[axis] == origins_[i]) whole_moves_[i][axis] = 0;
    any_left |= whole_moves_[i][axis] != 0;
  }
  return any_left;
}

Fixed Solver::count_substeps(const State& state, std::size_t pairs_in_world) const {
  Fixed count = 1;
  if (state.def.collision == Collision::SpeedCap) return count;
  for (const Node& node : graph.nodes) {
    const Body& body = state.bodies[node.ref];
    for (const int axis : {0, 1})
      count = std::max(count, (std::abs(body.move[axis]) - 1) / state.stride(body, axis) + 1);
  }
  return std::min({count, most_substeps, most_substep_tests / static_cast<Fixed>(pairs_in_world + 1) + 1});
}

}  // namespace tickcheck::reference::core
