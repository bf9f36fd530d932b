// Lists the pairs whose swept bounds meet, without searching the whole world in every step: a Verlet neighbour list.
//
// A rebuild gives each slow mover fat bounds, with room for its next few moves, and caches the pairs whose fat bounds
// meet. Later steps filter that cache, and search anew only for the strays: the movers that leave their fat bounds, or
// have none. The answer is the same whenever the last rebuild was, so none of this is a part of the world's state.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/detect/pair_list.hpp"
#include "world/space.hpp"

namespace tickcheck::reference::core {

class Neighbours {
 public:
  Neighbours(State& state, Space& space, Workers& workers) : state_(state), space_(space), workers_(workers) {}

  // Takes each mover's swept bounds, and overwrites some of them. Tells whether the pairs were within the budget.
  bool find(std::span<CoarseBox> swept_bounds, std::size_t budget);
  // Sorted.
  std::span<const PairKey> pairs() const { return pairs_; }

 private:
  bool is_rebuild_due();
  bool rebuild();
  bool rebuild(bool fattened);
  void list_strays();
  bool search_for_strays();
  void search_for_stray(const Part& part, std::size_t index);
  std::span<const PairKey> filter();
  void consider(PairList& list, const Part& part, Ref a, Ref b) const;

  State& state_;
  Space& space_;
  Workers& workers_;
  std::size_t budget_ = 0;             // of pairs
  std::span<CoarseBox> swept_bounds_;  // a stray's is emptied
  const StaticIndex* statics_ = nullptr;
  bool all_movers_pair_ = false;

  std::vector<CoarseBox> fat_bounds_;  // of each mover; empty if it has none
  Index fat_index_;
  PairList cached_;
  std::size_t needless_searches_ = 0;  // for strays that a rebuild would have given fat bounds
  int steps_until_fattening_ = 0;      // while rebuilds come often, fat bounds would only add pairs

  std::vector<Ref> stray_storage_;
  std::span<const Ref> strays_;
  std::vector<CoarseBox> stray_bounds_;
  std::vector<CoarseBox> indexed_stray_bounds_;  // likewise, but empty for a stray that meets no mover
  Index stray_index_;
  PairList stray_pairs_;

  std::vector<PairKey> filtered_;
  std::vector<std::size_t> filtered_counts_;  // of each part
  std::vector<PairKey> merged_;
  std::span<const PairKey> pairs_;
};

}  // namespace tickcheck::reference::core
