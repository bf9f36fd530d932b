// Lists the pairs of a step that has too many. Bodies heaped on one spot overlap already, and a chain through them is
// enough to part them: so two that overlap are paired only if they are near in the order.
#pragma once

#include <span>
#include <vector>

#include "collision/pair_list.hpp"
#include "world/space.hpp"

namespace tickcheck::reference::core {

class Heaps {
 public:
  Heaps(State& state, Space& space, Workers& workers) : state_(state), space_(space), workers_(workers) {}

  // Of the movers' reaches. Tells whether the pairs were within the budget.
  bool find(std::size_t budget);
  // Sorted.
  std::span<const Couple> pairs() const { return pairs_.sorted(); }

 private:
  // Movers in a row of the order that all cover one core, and so need not be tested against each other.
  struct Heap {
    Ref begin = 0;
    Ref end = 0;
    Aabb core;
    bool of_dynamic_solids = false;  // else it is a single body
  };

  void pile_up();
  void pair_up(const Heap& earlier, const Heap& later);
  void consider(Ref a, Ref b);

  State& state_;
  Space& space_;
  Workers& workers_;
  std::vector<Heap> heaps_;
  std::vector<CoarseBox> reaches_;  // of each heap
  Index index_;
  PairList pairs_;
};

}  // namespace tickcheck::reference::core
