// Where the bodies are now. Each index is built when it is first needed after a change, so statics are indexed once.
#pragma once

#include <vector>

#include "broadphase/index.hpp"
#include "world/state.hpp"

namespace tickcheck::reference::core {

class Space {
 public:
  // Of one roster, in its order.
  struct Map {
    std::vector<CoarseBox> boxes;
    Index index;

    void draw(const Roster& roster, Broadphase method);
  };

  const Map& statics(State& state);
  // The living bodies that touch the box, and perhaps a few more nearby, sorted by ref. Valid until the next call.
  const std::vector<Ref>& near(State& state, const Aabb& box);

 private:
  Map statics_;
  Map movers_;
  std::vector<Ref> found_;
};

}  // namespace tickcheck::reference::core
