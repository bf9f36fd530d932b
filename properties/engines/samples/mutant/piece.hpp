// A body of the mutant engine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engines/samples/mutant/fault.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck::mutant {

// An overlap thinner than this, in px, is only a touch.
inline constexpr double sliver = 1e-6;

struct Piece : Body {
  Vec2 start;                         // where this step's movement began
  Vec2 drawn_from;                    // what drawing blends from
  Vec2 wish;                          // px that it would move in this step if nothing were in the way
  Vec2 last_start;                    // where the step before began
  Action arrival = Action::Velocity;  // Spawn or Teleport, in the step in which it was put in its place
  int steps_on_floor = 0;             // in a row, up to the last one
  bool stood_on_one_way = false;      // in the last step
  bool buried = false;                // in a wall, as this step's movement begins
  bool left_out = false;              // of this step, for lack of room
  bool dead = false;
  bool spawned = false;
  bool stopped_on_x = false;  // in this step
  bool saw_a_death = false;   // in this step, before its movement
  int lethal_hits = 0;
  std::string_view state;
  std::string_view animation;

  bool is(Kind wanted) const { return kind == wanted; }
};

// In creation order.
using Pieces = std::vector<Piece>;

// How far two boxes overlap on one axis; negative when they are apart.
inline double shared_px(const Box& a, const Box& b, int axis) {
  return std::min(a.position[axis] + a.size[axis] - b.position[axis],
                  b.position[axis] + b.size[axis] - a.position[axis]);
}

inline bool boxes_overlap(const Box& a, const Box& b) {
  return shared_px(a, b, 0) > sliver && shared_px(a, b, 1) > sliver;
}

inline bool masks_agree(const Piece& a, const Piece& b, Fault fault) {
  if (fault == Fault::WalkersIgnoreMasks && a.steps_on_floor > 0) return true;
  if (fault == Fault::PairsIgnoreMasks && !a.is(Kind::Static) && !b.is(Kind::Static)) return true;
  const std::uint32_t kept = fault == Fault::HighLayersLost ? 0xFF : all_layers;
  const bool a_seen = (a.layer & b.mask & kept) != 0;
  const bool b_seen = (b.layer & a.mask & kept) != 0;
  return fault == Fault::OneSidedMask ? a_seen || b_seen : a_seen && b_seen;
}

}  // namespace tickcheck::mutant
