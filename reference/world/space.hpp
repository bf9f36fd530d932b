// Where the bodies are now. Each index is brought up to date when it is first needed after a change.
#pragma once

#include <vector>

#include "broadphase/index.hpp"
#include "world/state.hpp"
#include "world/static_index.hpp"

namespace tickcheck::reference::core {

class Space {
 public:
  const StaticIndex& statics(State& state);
  // The living bodies that touch the box, and perhaps a few more nearby, sorted by ref. Valid until the next call.
  const std::vector<Ref>& near(State& state, const Aabb& box);
  // Asserts that each index is up to date, or marked as stale.
  void assert_valid(const State& state) const;

 private:
  StaticIndex statics_;
  std::vector<CoarseBox> mover_boxes_;
  Index movers_;
  std::vector<Ref> found_;
};

}  // namespace tickcheck::reference::core
