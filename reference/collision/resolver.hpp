// The two phases of collision. No result depends on what it keeps from step to step: lists of neighbours, and memory.
#pragma once

#include <vector>

#include "collision/islands.hpp"
#include "collision/pair_finder.hpp"
#include "collision/parting.hpp"
#include "collision/pusher.hpp"
#include "collision/reporter.hpp"
#include "collision/riders.hpp"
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
  void load_tangled();
  void part_and_carry();
  void resolve_batches();
  bool move_the_unhindered();
  void finish_tangled();
  void report_range();

  State& state_;
  Space& space_;
  Workers& workers_;
  PairFinder finder_;
  Islands islands_;
  std::vector<Solver> batch_solvers_;  // of each worker
  Solver tangled_;
  Parting parting_{tangled_.scene};
  Riders riders_{tangled_.scene};
  Pusher pusher_{tangled_.scene};
  Reporter reporter_;
  std::vector<Shove> shoves_;
  std::vector<Ref> tangled_movers_;
  std::vector<Meeting> meetings_;  // sorted
  std::vector<Meeting> merged_;
};

}  // namespace tickcheck::reference::core
