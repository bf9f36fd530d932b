// Lists the pairs of a step that exceeds its budget. n bodies stacked on one spot make n^2 pairs, but a chain through
// them is enough to separate them. So two bodies that overlap already are paired only if they are near in the order.
#pragma once

#include <span>
#include <vector>

#include "collision/detect/pair_list.hpp"
#include "world/space.hpp"

namespace tickcheck::reference::core {

class Stacks {
 public:
  Stacks(State& state, Space& space, Workers& workers) : state_(state), space_(space), workers_(workers) {}

  // Reads the movers' swept bounds. Tells whether the pairs were within the budget.
  bool find(std::size_t budget);
  // Sorted.
  std::span<const PairKey> pairs() const { return pairs_.sorted(); }

 private:
  // Consecutive movers that all cover one core area, and so need not be tested against each other.
  struct Stack {
    Ref begin = 0;
    Ref end = 0;
    Aabb core;
    bool of_dynamic_solids = false;  // else it is a single body
  };

  void find_stacks();
  void pair_up(const Stack& earlier, const Stack& later);
  void consider(Ref a, Ref b);

  State& state_;
  Space& space_;
  Workers& workers_;
  std::vector<Stack> stacks_;
  std::vector<CoarseBox> bounds_;  // of each stack
  Index index_;
  PairList pairs_;
};

}  // namespace tickcheck::reference::core
