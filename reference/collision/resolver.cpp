#include "collision/resolver.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "world/invariants.hpp"

namespace tickcheck::reference::core {
namespace {

bool has_crossed_range(const Body& body) {
  constexpr Fixed range = static_cast<Fixed>(limits::range) * one;
  const bool outside = negative_axes((range + lanes(body.box.min)) | (range - lanes(body.box.min))) != 0;
  return outside != body.out_of_range;
}

}  // namespace

// The steps are those under "Method" in docs/reference.md.
void Resolver::resolve() {
  find_contacts();
  plan_moves();
  depenetrate();
  sweep();
  push_with_kinematics();
  respond();
  report();
}

void Resolver::find_contacts() {
  if (state_.pairs_stale) detect();
  TICKCHECK_ASSERT(lists_all_that_can_meet(state_.bodies, finder_.pairs()));
  unbatched_.graph.clear(state_.bodies);
  load_unbatched();
}

// A batch needs no push, so it takes its response at once, while it is in the cache.
void Resolver::sweep() {
  calm_pairs_pressed_ = calm_.settle(state_.bodies, islands_, outcomes_);
  resolve_batches();
  unbatched_.move(state_, finder_.pairs().size());
  if (state_.any_character) characters_.settle(state_);
  range_changed_ = move_free_bodies();
}

void Resolver::push_with_kinematics() {
  if (unbatched_.graph.any_kinematic && pusher_.push(state_, space_)) range_changed_ = true;
}

void Resolver::respond() { unbatched_.settle_velocities(state_, calm_pairs_pressed_); }

void Resolver::report() {
  collect_outcomes();
  reporter_.report(state_, outcomes_);
  if (unbatched_.graph.any_kinematic) riders_.change_frames(state_);
  if (state_.any_character) Characters::note_footing(state_);
  if (std::exchange(state_.any_dropping, false)) {
    for (Body& body : state_.bodies.movers.list) body.dropping = false;
  }
  if (range_changed_) report_range();
}

// Loads the islands that go in no batch. The movers that the graph has already stay in it.
void Resolver::load_unbatched() {
  ContactGraph& graph = unbatched_.graph;
  unbatched_movers_.clear();
  for (const Node& node : graph.nodes) {
    if (node.kind != Kind::Static) unbatched_movers_.push_back(node.ref);
  }
  const std::span<const PairKey> pairs = finder_.pairs();
  if (Islands::is_worth_dividing(state_, pairs, unbatched_movers_)) {
    outcomes_ = at_least(outcome_storage_, pairs.size());
    const std::span<const Need> needs = calm_.examine(state_, pairs, outcomes_, workers_);
    islands_.divide(state_.bodies.movers.list.size(), pairs, needs, unbatched_movers_);
  } else {
    islands_.keep_whole(pairs);
  }
  graph.load(state_.bodies, islands_.unbatched().pairs);
  unbatched_.sweep.forget_pairs();
  if (graph.any_overlap) depenetration_.choose_exit_normals(state_, space_);
}

// This is the last point at which a move may grow. If one does, the pairs are found again.
void Resolver::plan_moves() {
  const ContactGraph& graph = unbatched_.graph;
  corrections_.clear();
  if (graph.any_overlap) depenetration_.plan(corrections_);
  if (state_.any_character && graph.any_kinematic) characters_.cling_to_lifts(state_);
  bool grew = graph.any_kinematic && riders_.carry(state_);
  if (state_.any_character) {
    if (std::exchange(grew, false)) find_pairs_again();
    if (characters_.step_aside(state_)) find_pairs_again();
  }
  if (unbatched_.push(state_) || grew || !corrections_.empty()) find_pairs_again();
}

void Resolver::find_pairs_again() {
  finder_.find(corrections_);
  load_unbatched();
}

void Resolver::depenetrate() {
  ContactGraph& graph = unbatched_.graph;
  if (!graph.any_overlap) return;
  for (Pair& pair : graph.pairs) {
    if (pair.overlapping) pair.press(pair.touch, depenetration_period.begin);
  }
  for (const Correction& correction : corrections_)
    graph.nodes[graph.node_of(state_.bodies, correction.ref)].wish = correction.move;
  unbatched_.sweep.advance(depenetration_period, Test::WholePath);
  graph.find_touches();
  graph.moves_fitted = false;
}

// A batch writes to its own movers and its own outcomes, and to nothing else.
void Resolver::resolve_batches() {
  if (islands_.batches() == 0) return;
  if (batch_solvers_.empty()) batch_solvers_ = std::vector<Solver>(workers_.size());
  workers_.share(islands_.batches(), 1, [&](const Part& part) {
    const Islands::Batch batch = islands_.batch(part.index);
    if (batch.pairs.empty()) return;
    Solver& solver = batch_solvers_[part.worker];
    solver.graph.clear(state_.bodies);
    solver.graph.load(state_.bodies, batch.pairs);
    solver.sweep.forget_pairs();
    solver.move(state_, finder_.pairs().size());
    solver.settle_velocities(state_, false);
    for (std::size_t i = 0; i < batch.pairs.size(); ++i)
      conclude(solver.graph, solver.motions(), solver.graph.pairs[i], outcomes_[batch.places[i]]);
  });
}

// A body that can meet nothing just makes its move. Tells whether any mover has left the range, or come back.
bool Resolver::move_free_bodies() {
  const std::span<Body> movers = state_.bodies.movers.list;
  std::atomic<bool> any_crossed = false;
  workers_.share(movers.size(), bodies_per_part, [&](const Part& part) {
    bool crossed = false;
    for (Body& body : part.of(movers)) {
      prefetch_ahead(movers, body);
      const Fixed all_or_none = static_cast<Fixed>(std::exchange(body.placed, false)) - 1;
      body.box.shift(from_lanes(lanes(body.move) & all_or_none));
      crossed |= has_crossed_range(body);
    }
    if (crossed) any_crossed = true;
  });
  state_.mover_index_stale = true;
  return any_crossed;
}

void Resolver::collect_outcomes() {
  const ContactGraph& graph = unbatched_.graph;
  const Islands::Batch loaded = islands_.unbatched();
  const auto conclude_all = [&](auto place_of) {
    for (const std::uint32_t i : graph.all_pairs())
      conclude(graph, unbatched_.motions(), graph.pairs[i], outcomes_[place_of(i)]);
  };
  if (islands_.is_whole()) {
    outcomes_ = at_least(outcome_storage_, graph.pairs.size());
    conclude_all([](std::uint32_t i) { return i; });
  } else if (graph.pairs.size() == loaded.pairs.size()) {
    conclude_all([&](std::uint32_t i) { return loaded.places[i]; });
  } else {
    for (std::size_t i = 0; i < loaded.pairs.size(); ++i) outcomes_[loaded.places[i]] = {loaded.pairs[i]};
    const std::size_t known = outcomes_.size();
    outcomes_ = at_least(outcome_storage_, known + graph.pairs.size());
    conclude_all([&](std::uint32_t i) { return known + i; });
    merge_outcomes(known);
  }
}

// A push has added pairs to the graph, and may have reached some that were resolved without it.
void Resolver::merge_outcomes(std::size_t known) {
  resize_with_slack(merged_, outcomes_.size());
  std::ranges::merge(outcomes_.first(known), outcomes_.subspan(known), merged_.begin(), {}, &Outcome::bodies,
                     &Outcome::bodies);
  std::size_t count = 0;
  for (const Outcome& outcome : merged_) {
    if (count > 0 && outcomes_[count - 1].bodies == outcome.bodies) {
      outcomes_[count - 1] = combine(outcomes_[count - 1], outcome);
    } else {
      outcomes_[count++] = outcome;
    }
  }
  outcomes_ = outcomes_.first(count);
}

void Resolver::report_range() {
  for (Body& body : state_.bodies.movers.list) {
    if (body.dead || !has_crossed_range(body)) continue;
    body.out_of_range = !body.out_of_range;
    if (body.out_of_range) state_.emit(EventType::OutOfRange, body);
  }
}

}  // namespace tickcheck::reference::core
