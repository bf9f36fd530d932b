// The first phase: lists every pair that can meet in this step. Moves only shrink afterwards, so the list stays whole.
#pragma once

#include <span>
#include <vector>

#include "collision/heaps.hpp"
#include "collision/neighbours.hpp"

namespace tickcheck::reference::core {

// A move that parts a body from what it overlaps, before its own move.
struct Shove {
  Ref ref = 0;
  Vec move{};
};

class PairFinder {
 public:
  PairFinder(State& state, Space& space, Workers& workers)
      : state_(state), neighbours_(state, space, workers), heaps_(state, space, workers) {}

  // Only reads, unless the pairs are too many to work through: it then cuts the longest moves and shoves short.
  void find(std::span<Shove> shoves = {});

  // Sorted, whichever broadphase found them.
  std::span<const Couple> pairs() const { return pairs_; }

 private:
  void measure(std::span<const Shove> shoves);
  void find_in_violent_step(std::span<Shove> shoves, std::size_t budget);

  State& state_;
  Neighbours neighbours_;
  Heaps heaps_;
  std::span<const Couple> pairs_;
  std::vector<Ref> stalled_;
};

}  // namespace tickcheck::reference::core
