// A body as the correct engines hold it, and the questions that all of them ask about two.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck::correct {

// An overlap thinner than this, in px, is rounding.
inline constexpr double rounding = 1e-6;

struct Actor : Body {
  Vec2 start;             // where it began this tick, after any teleport
  Vec2 move;              // px that it means to go in this tick
  Vec2 remainder;         // of a move, for an engine that goes by whole pixels
  bool appeared = false;  // spawned or teleported in this tick
  std::string state;
  int serial = 0;          // how many bodies were created before it
  std::vector<Vec2> legs;  // of its path in this tick, where the engine keeps them

  double low(int axis) const { return box.position[axis]; }
  double high(int axis) const { return box.position[axis] + box.size[axis]; }
  Vec2 centre() const { return box.position + box.size * 0.5; }
};

// Kept in the order of their ids, which is what makes the order of creation count for nothing.
using Actors = std::vector<Actor>;
using IdPairs = std::set<std::pair<BodyId, BodyId>>;

// What moving the actors brought about.
struct Outcome {
  IdPairs pressed;  // the lower id first
  IdPairs crushed;  // the victim, then its crusher

  void press(const Actor& a, const Actor& b) { pressed.insert(std::minmax(a.id, b.id)); }
};

// Negative when they are apart on that axis.
inline double overlap(const Actor& a, const Actor& b, int axis) {
  return std::min(a.high(axis) - b.low(axis), b.high(axis) - a.low(axis));
}

inline bool layers_meet(const Actor& a, const Actor& b) { return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0; }

inline bool can_collide(const Actor& a, const Actor& b, bool pairs) {
  const int dynamics = int{a.kind == Kind::Dynamic} + int{b.kind == Kind::Dynamic};
  return (dynamics == 1 || (dynamics == 2 && pairs)) && a.id != b.id && !a.sensor && !b.sensor && layers_meet(a, b);
}

}  // namespace tickcheck::correct
