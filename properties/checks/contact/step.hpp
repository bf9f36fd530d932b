// What one mover did in one tick, and what was near it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "checks/contact/interval.hpp"
#include "model/rect.hpp"

namespace tickcheck {

// A flat face of another body that the mover stays in front of for the whole tick, well clear of its corners.
// There every correct engine does much the same, whatever path it takes.
struct Face {
  int other = 0;  // the actor that it belongs to
  bool is_mover = false;
  int axis = 0;     // of its normal
  double sign = 1;  // the direction from the mover to the face
  double gap = 0;   // px, at the start of the tick
  double gap_after = 0;
  // Engines combine two materials by their product, their mean, the lesser or the greater.
  Interval restitution{};
  Interval friction{};
  Interval approach{};  // px by which the two would close in this tick, if neither were in the other's way
  bool may_hit = false;
  bool surely_hits = false;
  bool is_new = false;         // it could not have been hit in the tick before
  bool may_be_impact = false;  // it is new, or the tick before brought the mover near it without a hit
};

// The mover ended a tick where no correct engine would have put it.
struct Deviation {
  int axis = 0;
  double px = 0;        // from the nearest right place; signed
  double expected = 0;  // px; the right move that is nearest to the one that it made
};

using Intervals = std::array<Interval, 2>;  // for x and y

struct Step {
  bool is_active = false;  // it takes part in the tick, and is listed afterwards
  bool has_input = false;
  bool is_placed = false;  // by the scenario's start, a spawn or a teleport
  double seconds = 0;      // of its own time
  Vec2 from{};
  Vec2 to{};
  Vec2 fall{};  // px/s that gravity adds

  Intervals velocity{};       // once the inputs have acted
  Intervals free_velocity{};  // at the end, if nothing were in the way
  double least_share = 1;     // of the move that its velocity gives; less where the engine may cap it
  Intervals free_move{};      // px, likewise

  std::vector<Face> faces{};
  std::vector<int> corners{};  // the actors that are near, but not by one flat face
  int movers_near = 0;
  bool begins_inside = false;
  bool is_overlapping = false;  // at either end, so depenetration may move it anywhere

  std::optional<Deviation> deviation{};

  Vec2 move() const { return to - from; }
  // Whether all that is near is flat faces, of walls and of one mover at most.
  bool is_simple() const { return is_active && corners.empty() && !is_overlapping && movers_near <= 1; }
  const Face* face_of(int other) const {
    const auto found = std::ranges::find(faces, other, &Face::other);
    return found == faces.end() ? nullptr : &*found;
  }
  bool meets_mover_on(int axis) const {
    return std::ranges::any_of(faces, [&](const Face& face) { return face.axis == axis && face.is_mover; });
  }
  bool may_hit_on(int axis) const {
    return std::ranges::any_of(faces, [&](const Face& face) { return face.axis == axis && face.may_hit; });
  }
};

}  // namespace tickcheck
