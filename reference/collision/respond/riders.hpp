// A body that stands on a kinematic, or on one of its riders, goes along with it.
#pragma once

#include <vector>

#include "collision/detect/chain.hpp"

namespace tickcheck::reference::core {

class Riders {
 public:
  explicit Riders(ContactGraph& graph) : graph_(graph) {}

  // Adds each platform's move to its riders' moves, and not to their velocities. Tells whether there were any.
  bool carry(State& state);

 private:
  void take_along(State& state, Node& rider, const Body& platform);

  ContactGraph& graph_;
  Chain chain_;
  std::vector<Ref> platforms_;  // of each node
};

}  // namespace tickcheck::reference::core
