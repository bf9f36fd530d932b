#include "collision/resolver.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace tickcheck::reference::core {
namespace {

bool has_crossed_range(const Body& body) {
  constexpr Fixed range = static_cast<Fixed>(limits::range) * one;
  const auto from_edge = [&](int axis) { return static_cast<std::uint64_t>(body.box.min[axis] + range); };
  const bool outside = std::max(from_edge(0), from_edge(1)) > 2 * range;
  return outside != body.out_of_range;
}

}  // namespace

void Resolver::resolve() {
  if (state_.pairs_stale) detect();
  tangled_.scene.clear(state_.bodies);
  load_tangled();
  part_and_carry();
  resolve_batches();
  tangled_.move(state_, finder_.pairs().size());
  const bool any_crossed = move_the_unhindered();
  const bool any_pushed = tangled_.scene.any_kinematic && pusher_.push(state_, space_);
  finish_tangled();
  reporter_.report(state_, meetings_);
  if (any_crossed || any_pushed) report_range();
}

// The movers that the scene has already stay in it.
void Resolver::load_tangled() {
  Scene& scene = tangled_.scene;
  tangled_movers_.clear();
  for (const Node& node : scene.nodes) {
    if (node.kind != Kind::Static) tangled_movers_.push_back(node.ref);
  }
  islands_.divide(state_.bodies, finder_.pairs(), tangled_movers_, workers_);
  scene.load(state_.bodies, islands_.tangled_pairs());
  tangled_.sweep.forget_pairs();
  if (scene.any_overlap) parting_.choose_ways_out(state_);
}

// Both make moves longer, so the pairs are found again.
void Resolver::part_and_carry() {
  Scene& scene = tangled_.scene;
  shoves_.clear();
  if (scene.any_overlap) parting_.plan(shoves_);
  const bool carried = scene.any_kinematic && riders_.carry(state_);
  if (carried || !shoves_.empty()) {
    finder_.find(shoves_);
    load_tangled();
  }
  if (!scene.any_overlap) return;
  for (Pair& pair : scene.pairs) {
    if (pair.overlapping) pair.press(pair.touch, parting_period.begin);
  }
  for (const Shove& shove : shoves_) scene.nodes[scene.node_of(state_.bodies, shove.ref)].wish = shove.move;
  tangled_.sweep.advance(parting_period, Test::WholePath);
  scene.find_touches();
}

// A batch writes to its own movers and its own meetings, and to nothing else.
void Resolver::resolve_batches() {
  resize_with_slack(meetings_, islands_.batched_pairs());
  if (meetings_.empty()) return;
  if (batch_solvers_.empty()) batch_solvers_ = std::vector<Solver>(workers_.size());
  workers_.share(islands_.batches(), 1, [&](const Part& part) {
    const Islands::Batch batch = islands_.batch(part.index);
    if (batch.pairs.empty()) return;
    Solver& solver = batch_solvers_[part.worker];
    solver.scene.clear(state_.bodies);
    solver.scene.load(state_.bodies, batch.pairs);
    solver.sweep.forget_pairs();
    solver.move(state_, finder_.pairs().size());
    solver.settle_velocities(state_);
    for (std::size_t i = 0; i < batch.pairs.size(); ++i)
      conclude(solver.scene, solver.scene.pairs[i], state_.bodies, meetings_[batch.places[i]]);
  });
}

// A body that can meet nothing just makes its move. Tells whether any mover has left the range, or come back.
bool Resolver::move_the_unhindered() {
  const std::span<Body> movers = state_.bodies.movers.list;
  std::atomic<bool> any_crossed = false;
  workers_.share(movers.size(), bodies_per_part, [&](const Part& part) {
    for (Body& body : part.of(movers)) {
      const Fixed all_or_none = static_cast<Fixed>(std::exchange(body.placed, false)) - 1;
      body.box.shift({body.move[0] & all_or_none, body.move[1] & all_or_none});
      if (has_crossed_range(body)) any_crossed = true;
    }
  });
  state_.mover_index_stale = true;
  return any_crossed;
}

// A push may have reached a pair that a batch had too.
void Resolver::finish_tangled() {
  const Scene& scene = tangled_.scene;
  tangled_.settle_velocities(state_);
  const auto batched = std::ssize(meetings_);
  resize_with_slack(meetings_, meetings_.size() + scene.pairs.size());
  for (const std::uint32_t i : scene.all_pairs())
    conclude(scene, scene.pairs[i], state_.bodies, meetings_[batched + i]);
  if (batched == 0 || scene.pairs.empty()) return;
  resize_with_slack(merged_, meetings_.size());
  std::merge(meetings_.begin(), meetings_.begin() + batched, meetings_.begin() + batched, meetings_.end(),
             merged_.begin(), [](const Meeting& a, const Meeting& b) { return a.bodies < b.bodies; });
  meetings_.clear();
  for (const Meeting& meeting : merged_) {
    if (!meetings_.empty() && meetings_.back().bodies == meeting.bodies) {
      meetings_.back() = combine(meetings_.back(), meeting);
    } else {
      meetings_.push_back(meeting);
    }
  }
}

void Resolver::report_range() {
  for (Body& body : state_.bodies.movers.list) {
    if (body.dead || !has_crossed_range(body)) continue;
    body.out_of_range = !body.out_of_range;
    if (body.out_of_range) state_.emit(EventType::OutOfRange, body);
  }
}

}  // namespace tickcheck::reference::core
