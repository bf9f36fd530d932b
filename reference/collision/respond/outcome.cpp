#include "collision/respond/outcome.hpp"

#include <algorithm>
#include <array>

namespace tickcheck::reference::core {
namespace {

// A side_bit for each axis on which the pair pressed, as its first body has it or else as its second.
std::uint8_t pressed_sides(const Pair& pair, int view) {
  // By the sign, from -1.
  constexpr std::array<unsigned, 3> side_on_x{1, 0, 2};
  return static_cast<std::uint8_t>(side_on_x[1 + pair.pressed[0] * view] | side_on_x[1 + pair.pressed[1] * view] << 2);
}

}  // namespace

void conclude(const ContactGraph& graph, const Motions& motions, const Pair& pair, Bodies& bodies, Outcome& outcome) {
  const Node& a = graph.nodes[pair.a];
  const Node& b = graph.nodes[pair.b];
  outcome = {graph.key_of(pair), pair.began,         pair.ended,
             pair.push,          pair.was_pressed(), all_of(pair.adjoining, !pair.sensor),
             pair.was_sensed()};
  // A body that has dropped into a one-way ledge is no longer in contact with it.
  if (either_is_one_way(a, b) && overlap(a.box, b.box)) outcome.touching = false;
  if (!outcome.pressed) return;
  const int axis = static_cast<int>(pair.pressed[0] == 0);
  outcome.normal = Normal::along(axis, pair.pressed[axis]);
  outcome.speed = (motions[pair.a].before[axis] - motions[pair.b].before[axis]) * pair.pressed[axis];
  Body& first = bodies.movers.list[a.ref];
  first.blocked |= pressed_sides(pair, 1);
  if (b.kind == Kind::Static) return;
  Body& second = bodies.movers.list[b.ref];
  second.blocked |= pressed_sides(pair, -1);
  outcome.by_first = (first.move[axis] + second.move[axis]) * pair.pressed[axis] >= 0;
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
