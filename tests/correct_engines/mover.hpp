// Moving one body while all others stand still, which is how a game moves its characters.
#pragma once

#include "correct_engines/actor.hpp"

namespace tickcheck::correct {

struct Blocker {
  const Actor* actor = nullptr;  // null if the way is clear
  double share = 1;              // of the move, that can be made
  int axis = 0;                  // of the face that is met
};

class Mover {
 public:
  Mover(Actor& actor, const Actors& actors, bool pairs) : actor_(actor), actors_(actors), pairs_(pairs) {}

  // The first solid that a box of the actor's size meets on a straight move from `from`. One that it is already inside
  // does not block it.
  Blocker cast(Vec2 from, Vec2 move) const;
  // Goes as far along the move as it can.
  Blocker advance(Vec2 move);
  // Notes a press on the blocker, and on each solid that is level with it, as the two tiles at a seam are.
  void press(const Blocker& blocker, Outcome& outcome) const;

 private:
  Actor& actor_;
  const Actors& actors_;
  bool pairs_;
};

}  // namespace tickcheck::correct
