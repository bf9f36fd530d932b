// Path finding in configuration space: a body is a point, and each obstacle is its Minkowski difference with the body.
#pragma once

#include <span>

#include "model/rect.hpp"

namespace tickcheck {

// The slab test: whether the straight path passes through the inside of the rectangle.
bool segment_enters(Vec2 from, Vec2 to, const Rect& obstacle);

// Whether any path of any shape stays within `window`, and out of the inside of every obstacle. Both ends lie in the
// window and outside the obstacles. If there are too many obstacles to search, a route is taken to exist.
bool route_exists(Vec2 from, Vec2 to, const Rect& window, std::span<const Rect> obstacles);

}  // namespace tickcheck
