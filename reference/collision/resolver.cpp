#include "collision/resolver.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickcheck::reference::core {
namespace {

// Past this many pair tests a step, substeps grow longer, and those too long for an overlap test are swept.
constexpr Fixed most_substep_tests = 2'000'000;

void report_strays(State& state) {
  constexpr Fixed range = static_cast<Fixed>(limits::range) * one;
  for (Body& body : state.bodies.movers.list) {
    const bool outside = std::max(std::abs(body.box.min[0]), std::abs(body.box.min[1])) > range;
    if (outside == body.out_of_range || body.dead) continue;
    body.out_of_range = outside;
    if (outside) state.emit(EventType::OutOfRange, body);
  }
}

}  // namespace

void Resolver::resolve(State& state, Space& space) {
  if (state.pairs_stale) detect(state, space);
  scene_.clear(state.bodies);
  load_pairs(state);
  part_and_carry(state, space);
  for (Pair& pair : scene_.pairs) pair.rest = pair.touch;
  if (state.def.collision == Collision::Swept) {
    move_at_once(state);
  } else {
    move_in_substeps(state);
  }
  write_positions(state);
  if (scene_.any_kinematic) pusher_.push(state, space);
  impacts_.apply(state);
  reporter_.report(state);
  report_strays(state);
}

void Resolver::load_pairs(const State& state) {
  scene_.load(state.bodies, finder_.pairs());
  sweep_.forget_pairs();
  if (scene_.any_overlap) parting_.choose_ways_out(state);
}

// Both make moves longer, so the pairs are found again.
void Resolver::part_and_carry(State& state, Space& space) {
  shoves_.clear();
  if (scene_.any_overlap) parting_.plan(shoves_);
  const bool carried = scene_.any_kinematic && riders_.carry(state);
  if (carried || !shoves_.empty()) {
    finder_.find(state, space, shoves_);
    load_pairs(state);
  }
  if (!scene_.any_overlap) return;
  for (Pair& pair : scene_.pairs) {
    if (pair.overlapping) pair.press(pair.touch, parting_period.begin);
  }
  for (const Shove& shove : shoves_) scene_.nodes[scene_.node_of(state.bodies, shove.ref)].wish = shove.move;
  sweep_.advance(parting_period, Test::WholePath);
  scene_.find_touches();
}

void Resolver::move_at_once(const State& state) {
  for (Node& node : scene_.nodes) node.wish = state.bodies[node.ref].move;
  sweep_.advance(moving_period, Test::WholePath);
}

// Each substep goes along x and then along y. On the diagonal, an overlap test would miss the corners that it cuts.
void Resolver::move_in_substeps(const State& state) {
  whole_moves_.clear();
  for (const Node& node : scene_.nodes) whole_moves_.push_back(state.bodies[node.ref].move);
  origins_.resize(scene_.nodes.size());
  const Fixed count = count_substeps(state);
  std::array<bool, 2> moving{true, true};
  for (Fixed index = 0; index < count; ++index) {
    for (const int axis : {0, 1}) moving[axis] = moving[axis] && take_substep(axis, index, count);
  }
}

// The parts add up to the whole move exactly. A body that is held fast gives up the rest of it on that axis.
bool Resolver::take_substep(int axis, Fixed index, Fixed count) {
  const auto part_of = [&](Fixed whole) {
    const Fixed rest = whole % count;
    return whole / count + rest * (index + 1) / count - rest * index / count;
  };
  for (NodeIndex i = 0; i < scene_.nodes.size(); ++i) {
    Node& node = scene_.nodes[i];
    node.wish = {};
    if (whole_moves_[i][axis] != 0) node.wish[axis] = part_of(whole_moves_[i][axis]);
    origins_[i] = node.wish[axis] != 0 ? node.box.min[axis] : 2 * world_edge;
  }
  scene_.find_touches();
  sweep_.advance(moving_period.part(static_cast<Moment>(2 * index + axis), static_cast<Moment>(2 * count)),
                 Test::EndOverlap);
  bool any_left = false;
  for (NodeIndex i = 0; i < scene_.nodes.size(); ++i) {
    if (scene_.nodes[i].box.min[axis] == origins_[i]) whole_moves_[i][axis] = 0;
    any_left |= whole_moves_[i][axis] != 0;
  }
  return any_left;
}

Fixed Resolver::count_substeps(const State& state) const {
  Fixed count = 1;
  if (state.def.collision == Collision::SpeedCap) return count;
  for (const Node& node : scene_.nodes) {
    const Body& body = state.bodies[node.ref];
    for (const int axis : {0, 1})
      count = std::max(count, (std::abs(body.move[axis]) - 1) / state.stride(body, axis) + 1);
  }
  return std::min({count, most_substeps, most_substep_tests / static_cast<Fixed>(scene_.pairs.size() + 1) + 1});
}

// A body that can meet nothing just makes its move.
void Resolver::write_positions(State& state) const {
  std::vector<Body>& movers = state.bodies.movers.list;
  for (Body& body : movers) {
    if (!body.dead) body.box.shift(body.move);
  }
  for (const Node& node : scene_.nodes) {
    if (node.kind != Kind::Static) movers[node.ref].box = node.box;
  }
  state.mover_index_stale = true;
}

}  // namespace tickcheck::reference::core
