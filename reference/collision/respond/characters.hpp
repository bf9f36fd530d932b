// The character mover. A character's move has up to four legs: aside, to get round a corner or up a step; ahead, along
// with all other bodies; the part that waited for the corner; and down to the ground. Each leg is swept like any move,
// so the help that a character gets takes it through nothing.
#pragma once

#include "collision/respond/detour.hpp"
#include "collision/sweep/sweep.hpp"

namespace tickcheck::reference::core {

class Characters {
 public:
  Characters(ContactGraph& graph, Sweep& sweep) : graph_(graph), sweep_(sweep) {}

  // Takes away the speed that a lift has given. The lift gives it back if it is still rising.
  void cling_to_lifts(State& state);
  // Makes the first leg. Tells whether any did, in which case the pairs are out of date.
  bool step_aside(State& state);
  // Makes the last two.
  void settle(State& state);
  // Notes who stands on something, once the step's contacts are known.
  static void note_footing(State& state);

 private:
  template <class Visit>
  void for_each(State& state, Visit visit);
  template <class WishOf>
  bool make_leg(State& state, Period period, WishOf wish_of);

  ContactGraph& graph_;
  Sweep& sweep_;
  std::vector<std::pair<NodeIndex, std::uint32_t>> ends_;  // each character with each of its pairs
  std::vector<std::uint32_t> own_pairs_;
  std::vector<std::pair<NodeIndex, Vec>> wishes_;
};

}  // namespace tickcheck::reference::core
