// Where the bodies are now. Each index is built when it is first needed after a change, so statics are indexed once.
#pragma once

#include <vector>

#include "broadphase/index.hpp"
#include "world/state.hpp"

namespace tickcheck::reference::core {

class Space {
 public:
  // The bounds of the movers or of the statics, in their order, and an index of those.
  struct Map {
    std::vector<CoarseBox> boxes;
    Index index;

    void build(const BodyList& group, Broadphase method);
  };

  const Map& statics(State& state);
  // The living bodies that touch the box, and perhaps a few more nearby, sorted by ref. Valid until the next call.
  const std::vector<Ref>& near(State& state, const Aabb& box);
  // Asserts that each index is up to date, or marked as stale.
  void assert_valid(const State& state) const;

 private:
  Map statics_;
  Map movers_;
  std::vector<Ref> found_;
};

}  // namespace tickcheck::reference::core
