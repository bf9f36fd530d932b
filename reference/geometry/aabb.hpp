// Axis-aligned bounding boxes, held by their edges. Axis 0 is x, and axis 1 is y.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/branchless.hpp"
#include "geometry/lanes.hpp"
#include "tickcheck/reference/geometry.hpp"

namespace tickcheck::reference::core {

// Faces this near count as touching, whichever side they are on: 2^-20 px. Rounding leaves such slivers between tiles
// that were meant to meet, and they must neither snag nor count as overlaps.
inline constexpr Fixed skin = Fixed{1} << 12;

// Nothing moves past this distance from the origin, so no sum of a few coordinates overflows.
inline constexpr Fixed world_edge = one << 25;

struct Aabb {
  Vec min{};
  Vec max{};

  Fixed size(int axis) const { return max[axis] - min[axis]; }
  Fixed twice_centre(int axis) const { return min[axis] + max[axis]; }

  void shift(int axis, Fixed by) {
    min[axis] += by;
    max[axis] += by;
  }

  void shift(Vec by) {
    min = from_lanes(lanes(min) + lanes(by));
    max = from_lanes(lanes(max) + lanes(by));
  }

  // The swept bounds: all that the box can cover during the move.
  Aabb swept(Vec move) const {
    return {from_lanes(lanes(min) + negative_part(lanes(move))), from_lanes(lanes(max) + positive_part(lanes(move)))};
  }

  // As much of a move as stays within the world's edge.
  Fixed confine(int axis, Fixed move) const {
    return std::clamp(move, -world_edge - min[axis], world_edge - max[axis]);
  }
};

// A contact normal: the axis-aligned direction in which a second box lies from a first. The default is none.
struct Normal {
  std::uint8_t axis = 0;
  std::int8_t sign = 0;

  static Normal along(int on, int toward) { return {static_cast<std::uint8_t>(on), static_cast<std::int8_t>(toward)}; }
  Normal reversed() const { return along(axis, -sign); }
  int across() const { return 1 - axis; }
  explicit operator bool() const { return sign != 0; }
  bool operator==(const Normal& other) const {
    return all_of(sign == other.sign, any_of(axis == other.axis, sign == 0));
  }
};

// How far `a` can go along the normal before it meets `b`'s face; negative if it is past it.
inline Fixed gap(const Aabb& a, const Aabb& b, Normal normal) {
  return normal.sign > 0 ? b.min[normal.axis] - a.max[normal.axis] : a.min[normal.axis] - b.max[normal.axis];
}

inline Fixed gap(const Aabb& a, const Aabb& b, int axis) {
  return std::max(b.min[axis] - a.max[axis], a.min[axis] - b.max[axis]);
}

inline bool overlap_on(const Aabb& a, const Aabb& b, int axis) { return gap(a, b, axis) < -skin; }
inline bool overlap(const Aabb& a, const Aabb& b) { return std::max(gap(a, b, 0), gap(a, b, 1)) < -skin; }

// Its least corner is past its greatest if they have none.
inline Aabb common_part(const Aabb& a, const Aabb& b) {
  return {{std::max(a.min[0], b.min[0]), std::max(a.min[1], b.min[1])},
          {std::min(a.max[0], b.max[0]), std::min(a.max[1], b.max[1])}};
}

// Whether they share a stretch of a face, or overlap. Corners do not count.
inline bool adjoin(const Aabb& a, const Aabb& b) {
  const Fixed x = gap(a, b, 0);
  const Fixed y = gap(a, b, 1);
  return all_of(std::max(x, y) <= skin, std::min(x, y) < -skin);
}

inline Normal normal_on(const Aabb& a, const Aabb& b, int axis) {
  return Normal::along(axis, 2 * static_cast<int>(b.twice_centre(axis) >= a.twice_centre(axis)) - 1);
}

// The separating axis with the widest gap. For boxes that overlap, that is the axis of least penetration.
inline Normal normal_between(const Aabb& a, const Aabb& b) {
  return normal_on(a, b, static_cast<int>(gap(a, b, 0) <= gap(a, b, 1)));
}

// The Minkowski difference b - a, less the skin: a move of `a` that ends strictly inside it makes the two overlap.
inline Aabb minkowski_difference(const Aabb& a, const Aabb& b) {
  return {{b.min[0] - a.max[0] + skin, b.min[1] - a.max[1] + skin},
          {b.max[0] - a.min[0] - skin, b.max[1] - a.min[1] - skin}};
}

// A move of this length along the normal.
inline Vec along(Normal normal, Fixed distance) {
  Vec move{};
  move[normal.axis] = distance * normal.sign;
  return move;
}

inline Vec to_vec(Vec2 value) { return {to_fixed(value.x), to_fixed(value.y)}; }
inline Vec2 to_vec2(Vec value) { return {to_double(value[0]), to_double(value[1])}; }

inline Vec2 direction_of(Normal normal) {
  return normal.axis == 0 ? Vec2{static_cast<double>(normal.sign), 0} : Vec2{0, static_cast<double>(normal.sign)};
}

// Rounds the edges, not the size, so that boxes which touch as doubles still touch.
inline Aabb to_aabb(const Box& box) { return {to_vec(box.position()), to_vec(box.position() + box.size())}; }

inline Box to_box(const Aabb& box) {
  return {to_double(box.min[0]), to_double(box.min[1]), to_double(box.size(0)), to_double(box.size(1))};
}

}  // namespace tickcheck::reference::core
