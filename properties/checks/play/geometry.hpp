// The geometry of a game's shapes. Each is a convex polygon with a radius around it: a circle's polygon is one point,
// and a capsule's is two. The Minkowski difference of two such shapes is a third, so one method serves every pair.
#pragma once

#include <span>
#include <vector>

#include "model/play/shape.hpp"

namespace tickcheck::play {

struct RoundedPolygon {
  std::vector<Vec2> corners;  // a convex hull, in the order of growing angle
  double radius = 0;

  static RoundedPolygon of(const Shape& shape);

  // The shortest way out from a point. Outside it is negative: minus the gap.
  double depth_of(Vec2 point) const;
  // The greatest depth of any point on a segment.
  double depth_along(Vec2 from, Vec2 to) const;
  // Whether its polygon has only level and upright sides.
  bool is_square() const;
};

// Where the centre of `body` is when the two overlap.
RoundedPolygon minkowski_difference(const Shape& solid, const Shape& body);

// How far one must move to stop overlapping the other. Negative when they are apart.
double overlap_depth(const Shape& a, const Shape& b);

// Whether one is the other, moved without turning.
bool is_congruent(const Shape& a, const Shape& b);

// False only if every path within `window` goes more than `depth` into some obstacle. It floods a grid of cells of
// about `cell_px`, in which a cell is closed only if all of it is that deep in one obstacle.
bool may_have_route(Vec2 from, Vec2 to, const Rect& window, std::span<const RoundedPolygon> obstacles, double depth,
                    double cell_px);

}  // namespace tickcheck::play
