// Where the bodies are now. Each index is built when it is first needed after a change, so statics are indexed once.
#pragma once

#include <vector>

#include "broadphase/index.hpp"
#include "world/state.hpp"

namespace tickcheck::reference::core {

class Space {
 public:
  // Its ids are refs.
  const Index& statics(State& state);
  // The living bodies that touch the box, and perhaps a few more nearby, sorted by ref. Valid until the next call.
  const std::vector<Ref>& near(State& state, const Aabb& box);

 private:
  Index statics_;
  Index movers_;
  std::vector<Ref> found_;
};

}  // namespace tickcheck::reference::core
