// The first phase: lists every pair that can meet in this step. Moves only shrink afterwards, so the list stays whole.
#pragma once

#include <span>
#include <vector>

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
      : state_(state), workers_(workers), neighbours_(state, space, workers) {}

  // Only reads, unless the pairs are too many to work through: it then cuts the longest moves and shoves short.
  void find(std::span<Shove> shoves = {});

  // Sorted, whichever broadphase found them.
  std::span<const Couple> pairs() const { return neighbours_.pairs(); }

 private:
  bool gather(std::span<const Shove> shoves, const Neighbours::Search& search);
  void gather_violent(std::span<Shove> shoves, std::size_t budget);

  State& state_;
  Workers& workers_;
  Neighbours neighbours_;
  std::vector<CoarseBox> reaches_;  // of each mover
  std::vector<Ref> stalled_;
};

}  // namespace tickcheck::reference::core
