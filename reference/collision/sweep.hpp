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
  void forget_pairs() { pair_starts_.clear(); }

 private:
  void move_once(Period period);
  bool wish_to_catch_up();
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
  std::vector<std::uint32_t> pair_starts_;  // of each node, in pairs_by_node_
  std::vector<std::uint32_t> pairs_by_node_;
};

}  // namespace tickcheck::reference::core
