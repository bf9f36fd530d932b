#include "correct_engines/character_motion.hpp"

#include <cmath>

#include "correct_engines/mover.hpp"

namespace tickcheck::correct {
namespace {

class Character {
 public:
  Character(Actor& actor, const Actors& actors, double step_height, Outcome& outcome)
      : actor_(actor), mover_(actor, actors, false), step_height_(step_height), outcome_(outcome) {}

  void move() {
    const bool was_on_ground = actor_.move.y >= 0 && mover_.cast(at(), {0, 10 * rounding}).actor != nullptr;
    walk(actor_.move.x, was_on_ground);
    if (actor_.move.y < 0) return rise(actor_.move.y);
    const bool snaps = was_on_ground && mover_.cast(at(), {0, step_height_}).actor != nullptr;
    stop_at(mover_.advance({0, snaps ? std::max(actor_.move.y, step_height_) : actor_.move.y}));
  }

 private:
  Vec2 at() const { return actor_.box.position; }

  void walk(double across, bool is_on_ground) {
    Blocker wall = mover_.advance({across, 0});
    if (wall.actor != nullptr && is_on_ground) {
      const Vec2 rest{across * (1 - wall.share), 0};
      const Vec2 lift{0, wall.actor->low(1) - actor_.high(1)};
      if (can_go_round(lift, rest)) {
        mover_.advance(lift);
        wall = mover_.advance(rest);
      }
    }
    stop_at(wall);
  }

  void rise(double up) {
    Blocker ceiling = mover_.advance({0, up});
    if (ceiling.actor != nullptr) {
      const Vec2 rest{0, up * (1 - ceiling.share)};
      for (const double nudge : {ceiling.actor->low(0) - actor_.high(0), ceiling.actor->high(0) - actor_.low(0)}) {
        if (nudge * actor_.move.x < 0 || !can_go_round({nudge, 0}, rest)) continue;
        mover_.advance({nudge, 0});
        ceiling = mover_.advance(rest);
        break;
      }
    }
    stop_at(ceiling);
  }

  // Whether a short step aside is free, and lets the rest of the move make headway.
  bool can_go_round(Vec2 aside, Vec2 rest) const {
    if (std::abs(aside.x + aside.y) > step_height_ || mover_.cast(at(), aside).actor != nullptr) return false;
    return mover_.cast(at() + aside, rest).share * std::abs(rest.x + rest.y) > 10 * rounding;
  }

  void stop_at(const Blocker& blocker) {
    if (blocker.actor == nullptr) return;
    actor_.velocity[blocker.axis] = 0;
    mover_.press(blocker, outcome_);
  }

  Actor& actor_;
  Mover mover_;
  double step_height_;
  Outcome& outcome_;
};

}  // namespace

Outcome move_characters(Actors& actors, const CharacterStyle& style) {
  Outcome outcome;
  for (Actor& actor : actors) {
    if (actor.kind == Kind::Dynamic) Character(actor, actors, style.step_height, outcome).move();
  }
  return outcome;
}

}  // namespace tickcheck::correct
