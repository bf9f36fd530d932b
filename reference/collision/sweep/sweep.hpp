// Continuous collision detection. All nodes move at once, and hits are taken in order of their time of impact. A hit
// stops a body on one axis, and it slides on along the other. A move only ever shrinks.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/detect/chain.hpp"
#include "collision/sweep/adjacency.hpp"
#include "collision/sweep/time_of_impact.hpp"

namespace tickcheck::reference::core {

class Sweep {
 public:
  explicit Sweep(ContactGraph& graph) : graph_(graph) {}

  // Moves each node by its wish. The graph's touches must be up to date, and are out of date afterwards.
  void advance(Period period, Test test);
  // Call it when the graph's pairs have changed.
  void forget_pairs() { pairs_listed_ = false; }

 private:
  // A face that was level with a hit, but was not being closed on.
  struct LevelFace {
    std::uint32_t pair = 0;
    Normal normal;
    Moment when = 0;
  };

  // The pairs, given by their indices, include all that have a body with a wish.
  template <class Indices>
  void move_once(Period period, const Indices& pairs);
  void catch_up(Period period);
  template <int sign>
  void settle_touches(int axis);
  void prefetch_next_hits() const;
  void take_hits();
  void queue_hit(std::uint32_t pair);
  void take(const Hit& hit);
  void press_level_faces(NodeIndex index, Normal heading, const Hit& hit);
  void press_faces_that_stopped();
  void stop(NodeIndex index, int axis, Fixed distance, const Run& other);

  ContactGraph& graph_;
  Period period_;
  Test test_ = Test::WholePath;
  Chain chain_;
  std::vector<Hit> queue_;
  std::vector<LevelFace> level_faces_;
  bool any_follower_ = false;
  std::vector<std::uint32_t> candidate_storage_;
  std::vector<std::uint32_t> follower_pair_storage_;
  bool pairs_listed_ = false;
  Adjacency adjacency_;
};

}  // namespace tickcheck::reference::core
