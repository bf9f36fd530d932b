#include "correct_engines/slide_motion.hpp"

#include "correct_engines/mover.hpp"

namespace tickcheck::correct {
namespace {

constexpr int most_slides = 4;

// On each axis, the push that takes the body to the margin of the faces beside it, or out of a solid that it is in.
Vec2 recovery(const Actor& actor, const Actors& actors, double margin, bool pairs) {
  Vec2 forward;
  Vec2 back;
  for (const Actor& other : actors) {
    if (actor.one_way || other.one_way || !can_collide(actor, other, pairs)) continue;
    const int axis = overlap(actor, other, 0) < overlap(actor, other, 1) ? 0 : 1;
    const double depth = overlap(actor, other, axis) + margin;
    if (depth <= rounding || overlap(actor, other, 1 - axis) <= margin + rounding) continue;
    double& push = actor.centre()[axis] < other.centre()[axis] ? back[axis] : forward[axis];
    push = std::max(push, depth);
  }
  // Part of the way only, so that a body in a tight gap settles in its middle.
  constexpr double share = 0.4;
  return (forward - back) * share;
}

void take_turn(Actor& actor, const Actors& actors, const SlideStyle& style, bool pairs, Outcome& outcome) {
  constexpr int most_recoveries = 4;
  Mover mover(actor, actors, pairs);
  for (int i = 0; i < most_recoveries; ++i) mover.advance(recovery(actor, actors, style.margin, pairs));
  Vec2 rest = actor.move;
  for (int i = 0; i < most_slides; ++i) {
    const Blocker blocker = mover.advance(rest);
    if (blocker.actor == nullptr) return;
    mover.press(blocker, outcome);
    rest = rest * (1 - blocker.share);
    rest[blocker.axis] = 0;
    actor.velocity[blocker.axis] = 0;
  }
}

}  // namespace

Outcome move_and_slide(Actors& actors, const SlideStyle& style, bool pairs) {
  std::vector<Actor*> turns;
  for (Actor& actor : actors) {
    if (actor.kind == Kind::Dynamic) turns.push_back(&actor);
  }
  if (style.order == TurnOrder::AsListed) std::ranges::sort(turns, {}, &Actor::serial);
  if (style.order == TurnOrder::LeftToRight) {
    std::ranges::stable_sort(turns, {}, [](const Actor* actor) { return actor->low(0); });
  }
  Outcome outcome;
  for (Actor* actor : turns) take_turn(*actor, actors, style, pairs, outcome);
  return outcome;
}

}  // namespace tickcheck::correct
