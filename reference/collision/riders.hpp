// A body that stands on a kinematic, or on one of its riders, goes along with it.
#pragma once

#include <vector>

#include "collision/chain.hpp"

namespace tickcheck::reference::core {

class Riders {
 public:
  explicit Riders(Scene& scene) : scene_(scene) {}

  // Adds each platform's move to its riders' moves, and not to their velocities. Tells whether there were any.
  bool carry(State& state);

 private:
  void take_along(State& state, Node& rider, const Body& platform);

  Scene& scene_;
  Chain chain_;
  std::vector<Ref> platforms_;  // of each node
};

}  // namespace tickcheck::reference::core
