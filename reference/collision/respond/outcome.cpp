#include "collision/respond/outcome.hpp"

#include <algorithm>

namespace tickcheck::reference::core {

void conclude(const ContactGraph& graph, const Motions& motions, const Pair& pair, Outcome& outcome) {
  outcome.bodies = graph.key_of(pair);
  outcome.began = pair.began;
  outcome.ended = pair.ended;
  outcome.push = pair.push;
  outcome.pressed = pair.was_pressed();
  outcome.touching = all_of(pair.adjoining, !pair.sensor);
  outcome.sensed = pair.was_sensed();
  // A body that has dropped into a one-way ledge is no longer in contact with it.
  if (graph.any_one_way) {
    const Node& a = graph.nodes[pair.a];
    const Node& b = graph.nodes[pair.b];
    if (either_is_one_way(a, b) && overlap(a.box, b.box)) outcome.touching = false;
  }
  if (!pair.was_pressed()) return;
  const int axis = static_cast<int>(pair.pressed[0] == 0);
  const std::int8_t sign = pair.pressed[axis];
  outcome.normal = Normal::along(axis, sign);
  outcome.speed = (motions[pair.a].before[axis] - motions[pair.b].before[axis]) * sign;
}

Outcome combine(const Outcome& earlier, const Outcome& later) {
  Outcome both = earlier.pressed ? earlier : later;
  both.push = later.push;
  both.touching = later.touching;
  both.began = std::min(earlier.began, later.began);
  both.ended = std::max(earlier.ended, later.ended);
  both.sensed = earlier.sensed || later.sensed;
  return both;
}

}  // namespace tickcheck::reference::core
