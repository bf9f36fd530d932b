// The first phase: lists every pair that can meet in this step. Moves only shrink afterwards, so the list stays whole.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/space.hpp"

namespace tickcheck::reference::core {

// A move that parts a body from what it overlaps, before its own move.
struct Shove {
  Ref ref = 0;
  Vec move{};
};

class PairFinder {
 public:
  // Only reads, unless the pairs are too many to work through: it then cuts the longest moves and shoves short.
  void find(State& state, Space& space, std::span<Shove> shoves = {});

  // Sorted, whichever broadphase found them.
  std::span<const Couple> pairs() const { return sorted_; }

 private:
  bool gather(State& state, Space& space, std::span<const Shove> shoves);
  void measure(const State& state, std::span<const Shove> shoves);
  void consider(const Bodies& bodies, Ref a, Ref b);
  void gather_violent(State& state, Space& space, std::span<Shove> shoves);
  void sort(std::size_t movers);

  std::vector<CoarseBox> reaches_;  // of each mover
  Index index_;
  std::vector<Couple> found_;
  std::vector<Couple> sorted_;
  std::vector<std::uint32_t> starts_;
  std::vector<Ref> stalled_;
  std::size_t budget_ = 0;
  bool over_budget_ = false;
  bool thin_out_heaps_ = false;
};

}  // namespace tickcheck::reference::core
