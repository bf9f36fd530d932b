#include "correct_engines/mover.hpp"

#include <cmath>

#include "correct_engines/straight_motion.hpp"

namespace tickcheck::correct {

Blocker Mover::cast(Vec2 from, Vec2 move) const {
  Blocker first;
  double first_sinking = 1;
  const Box box{from, actor_.box.size};
  for (const Actor& other : actors_) {
    if (!can_collide(actor_, other, pairs_)) continue;
    // In the order in which it would sink into them, so that the face of a tile comes before the seam beside it.
    const auto inside = passage(box, move, other.box, rounding);
    if (!inside || inside->enter < 0) continue;
    const int axis = inside->axis;
    const Actor& lower = move.y > 0 ? other : actor_;
    if ((actor_.one_way || other.one_way) && !(axis == 1 && lower.one_way)) continue;
    const double offset = from[1 - axis] + move[1 - axis] * inside->enter - other.low(1 - axis);
    const bool is_corner = std::min(offset + box.size[1 - axis], other.box.size[1 - axis] - offset) < 2 * rounding;
    const double sinking = inside->enter + (is_corner ? rounding / std::abs(move[axis]) : 0);
    if (inside->enter >= 1 || (first.actor != nullptr && sinking >= first_sinking)) continue;
    const double gap = move[axis] > 0 ? other.low(axis) - (from[axis] + box.size[axis]) : from[axis] - other.high(axis);
    first = {&other, std::max(0.0, gap / std::abs(move[axis])), axis};
    first_sinking = sinking;
  }
  return first;
}

void Mover::press(const Blocker& blocker, Outcome& outcome) const {
  outcome.press(actor_, *blocker.actor);
  const int axis = blocker.axis;
  const bool is_ahead = blocker.actor->centre()[axis] > actor_.centre()[axis];
  const auto face = [&](const Actor& solid) { return is_ahead ? solid.low(axis) : solid.high(axis); };
  for (const Actor& other : actors_) {
    const bool is_solid = can_collide(actor_, other, pairs_) && (!other.one_way || (axis == 1 && is_ahead));
    const bool is_level = std::abs(face(other) - face(*blocker.actor)) < rounding;
    if (is_solid && is_level && overlap(actor_, other, 1 - axis) > rounding) outcome.press(actor_, other);
  }
}

Blocker Mover::advance(Vec2 move) {
  if (move == Vec2{}) return {};
  const Blocker blocker = cast(actor_.box.position, move);
  actor_.box.position = actor_.box.position + move * blocker.share;
  actor_.legs.push_back(move * blocker.share);
  return blocker;
}

}  // namespace tickcheck::correct
