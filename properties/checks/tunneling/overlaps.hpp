// Following an overlap that the engine made, to see whether the body comes out on the other side.
#pragma once

#include <vector>

#include "checks/tunneling/pair.hpp"

namespace tickcheck {

class OverlapFollower {
 public:
  // The pair began this tick apart, and ended it overlapping.
  void add(const Motion& motion, const PairMove& pair);
  // Call it in every tick, before any `add`.
  std::optional<Violation> follow(const Motion& motion);

 private:
  struct Overlap {
    PairMove whole;  // from before the first tick of the overlap, to the end of the latest
    Rect window;     // holds the whole path
    int first_tick = 0;
    bool was_run_into = false;
  };

  std::vector<Overlap> overlaps_;
};

}  // namespace tickcheck
