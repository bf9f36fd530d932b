// Moves every node at once, by as much of its wish as makes no new overlap. A move only ever shrinks.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/chain.hpp"
#include "collision/hit.hpp"

namespace tickcheck::reference::core {

class Sweep {
 public:
  explicit Sweep(Scene& scene) : scene_(scene) {}

  // The scene's touches must be up to date, and are not afterwards.
  void advance(Period period, Test test);
  // Call it when the scene's pairs have changed.
  void forget_pairs() { pairs_listed_ = false; }

 private:
  // The pairs, given by their indices, include all that have a body with a wish.
  template <class Indices>
  void move_once(Period period, const Indices& pairs);
  void catch_up(Period period);
  template <int sign>
  void settle_touches(int axis);
  void take_hits();
  void queue_hit(std::uint32_t pair);
  void take(const Hit& hit);
  void stop(NodeIndex index, int axis, Fixed distance, const Run& other);
  void list_pairs_by_node();

  Scene& scene_;
  Period period_;
  Test test_ = Test::WholePath;
  Chain chain_;
  std::vector<Hit> queue_;
  bool any_follower_ = false;
  std::vector<std::uint32_t> suspect_storage_;
  std::vector<std::uint32_t> follower_pair_storage_;
  // Pair n has the ends 2n and 2n + 1, and each node has a list of its own.
  bool pairs_listed_ = false;
  std::vector<std::uint32_t> first_ends_;
  std::vector<std::uint32_t> next_ends_;
};

}  // namespace tickcheck::reference::core
