// Collision in two phases: detect() only lists pairs, and resolve() then moves all bodies at once. No result depends on
// what it keeps from step to step, which is lists of neighbours, and memory.
#pragma once

#include <vector>

#include "collision/calm_solver.hpp"
#include "collision/detect/pair_finder.hpp"
#include "collision/respond/characters.hpp"
#include "collision/respond/depenetration.hpp"
#include "collision/respond/pusher.hpp"
#include "collision/respond/reporter.hpp"
#include "collision/respond/riders.hpp"
#include "collision/solver.hpp"

namespace tickcheck::reference::core {

class Resolver {
 public:
  Resolver(State& state, Space& space, Workers& workers)
      : state_(state), space_(space), workers_(workers), finder_(state, space, workers) {}
  Resolver(const Resolver&) = delete;
  Resolver& operator=(const Resolver&) = delete;

  void detect() { finder_.find(); }
  void resolve();

 private:
  void find_contacts();
  void plan_moves();
  void depenetrate();
  void sweep();
  void push_with_kinematics();
  void respond();
  void report();

  void load_unbatched();
  void find_pairs_again();
  void resolve_batches();
  bool move_free_bodies();
  void collect_outcomes();
  void merge_outcomes(std::size_t known);
  void report_range();

  State& state_;
  Space& space_;
  Workers& workers_;
  PairFinder finder_;
  Islands islands_;
  CalmSolver calm_;
  std::vector<Solver> batch_solvers_;  // of each worker
  Solver unbatched_;
  Depenetration depenetration_{unbatched_.graph};
  Riders riders_{unbatched_.graph};
  Characters characters_{unbatched_.graph, unbatched_.sweep};
  Pusher pusher_{unbatched_.graph};
  Reporter reporter_;
  std::vector<Correction> corrections_;
  std::vector<Ref> unbatched_movers_;
  std::vector<Outcome> outcome_storage_;
  std::span<Outcome> outcomes_;  // sorted
  std::vector<Outcome> merged_;
  bool calm_pairs_pressed_ = false;
  bool range_changed_ = false;  // a mover may have left limits::range, or come back
};

}  // namespace tickcheck::reference::core
