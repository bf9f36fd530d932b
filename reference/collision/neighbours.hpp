// Lists the pairs whose reaches meet, without searching the whole world in every step.
//
// A survey gives each slow mover a range, a box with room for its next few moves, and notes the pairs whose ranges
// meet. Later steps just sift those, and search anew only for the strays: the movers whose reach is not in their range.
// The answer is the same whenever the last survey was, so none of this is a part of the world's state.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/pair_list.hpp"
#include "world/space.hpp"

namespace tickcheck::reference::core {

class Neighbours {
 public:
  Neighbours(State& state, Space& space, Workers& workers) : state_(state), space_(space), workers_(workers) {}

  // Takes all that each mover can cover, and spoils it. Tells whether the pairs were within the budget.
  bool find(std::span<CoarseBox> reaches, std::size_t budget);
  // Sorted.
  std::span<const Couple> pairs() const { return pairs_; }

 private:
  bool is_survey_due();
  bool survey();
  bool survey(bool with_room);
  void list_strays();
  bool search_for_strays();
  void search_for_stray(const Part& part, std::size_t index);
  std::span<const Couple> sift();
  void consider(PairList& list, const Part& part, Ref a, Ref b) const;

  State& state_;
  Space& space_;
  Workers& workers_;
  std::size_t budget_ = 0;        // of pairs
  std::span<CoarseBox> reaches_;  // a stray's is emptied
  const Space::Map* statics_ = nullptr;

  std::vector<CoarseBox> ranges_;  // of each mover; empty if it has none
  Index range_index_;
  PairList near_;
  std::size_t needless_searches_ = 0;  // for strays that a survey would have given a range
  int unsettled_searches_ = 0;         // until a survey is likely to last, and so is worth making with room

  std::vector<Ref> stray_storage_;
  std::span<const Ref> strays_;
  std::vector<CoarseBox> stray_reaches_;
  std::vector<CoarseBox> sociable_reaches_;  // likewise, but empty for a stray that meets no mover
  Index stray_index_;
  PairList stray_pairs_;

  std::vector<Couple> sifted_;
  std::vector<std::size_t> sifted_counts_;  // of each part
  std::vector<Couple> merged_;
  std::span<const Couple> pairs_;
};

}  // namespace tickcheck::reference::core
