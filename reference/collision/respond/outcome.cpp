#include "collision/respond/outcome.hpp"

#include <algorithm>
#include <array>

namespace tickcheck::reference::core {
namespace {

// A side_bit for each axis on which the pair pressed, as its first body has it.
std::uint8_t pressed_sides(const Pair& pair) {
  // By the sign, from -1.
  static constexpr std::array<unsigned, 3> side_on_x{1, 0, 2};
  return static_cast<std::uint8_t>(side_on_x[1 + pair.pressed[0]] | side_on_x[1 + pair.pressed[1]] << 2);
}

std::uint8_t opposite_sides(unsigned sides) {
  return static_cast<std::uint8_t>((sides & 0b0101) << 1 | (sides & 0b1010) >> 1);
}

}  // namespace

void conclude(const ContactGraph& graph, const Motions& motions, const Pair& pair, Bodies& bodies, Outcome& outcome) {
  const PairKey both = graph.key_of(pair);
  outcome.bodies = both;
  outcome.began = pair.began;
  outcome.ended = pair.ended;
  outcome.push = pair.push;
  outcome.pressed = pair.was_pressed();
  outcome.touching = all_of(pair.adjoining, !pair.sensor);
  outcome.sensed = pair.was_sensed();
  outcome.by_first = true;
  // A body that has dropped into a one-way ledge is no longer in contact with it.
  if (graph.any_one_way) {
    const Node& a = graph.nodes[pair.a];
    const Node& b = graph.nodes[pair.b];
    if (either_is_one_way(a, b) && overlap(a.box, b.box)) outcome.touching = false;
  }
  if (!pair.was_pressed()) return;
  const int axis = static_cast<int>(pair.pressed[0] == 0);
  const int sign = pair.pressed[axis];
  const std::uint8_t sides = pressed_sides(pair);
  outcome.normal = Normal::along(axis, sign);
  outcome.speed = (motions[pair.a].before[axis] - motions[pair.b].before[axis]) * sign;
  Body& first = bodies.movers.list[first_of(both)];
  first.blocked |= sides;
  if (second_of(both) >= first_static) return;
  Body& second = bodies.movers.list[second_of(both)];
  second.blocked |= opposite_sides(sides);
  outcome.by_first = (first.move[axis] + second.move[axis]) * sign >= 0;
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
