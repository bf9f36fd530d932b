// The broad phase: lists the candidate pairs, which are all that can meet in this step. Moves only shrink afterwards,
// so the list stays complete.
#pragma once

#include <span>
#include <vector>

#include "collision/detect/neighbours.hpp"
#include "collision/detect/stacks.hpp"

namespace tickcheck::reference::core {

// A position correction: it takes a body out of what it overlaps, before its own move.
struct Correction {
  Ref ref = 0;
  Vec move{};
};

class PairFinder {
 public:
  PairFinder(State& state, Space& space, Workers& workers)
      : state_(state), neighbours_(state, space, workers), stacks_(state, space, workers) {}

  // Changes nothing, unless the pairs exceed the budget: it then shortens the longest corrections and moves.
  void find(std::span<Correction> corrections = {});

  // Sorted, whichever broadphase found them.
  std::span<const PairKey> pairs() const { return pairs_; }

 private:
  void measure(std::span<const Correction> corrections);
  void find_within_budget(std::span<Correction> corrections, std::size_t budget);

  State& state_;
  Neighbours neighbours_;
  Stacks stacks_;
  std::span<const PairKey> pairs_;
  std::vector<Ref> stalled_;
};

}  // namespace tickcheck::reference::core
