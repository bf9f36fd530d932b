// Whether a point can get from one place to another without entering an obstacle.
#pragma once

#include <span>

#include "model/rect.hpp"

namespace tickcheck {

// Whether the straight path passes through the inside of the rectangle.
bool segment_enters(Vec2 from, Vec2 to, const Rect& obstacle);

// Whether any path of any shape stays within `window`, and out of the inside of every obstacle. Both ends lie in the
// window and outside the obstacles. A maze too large to search counts as having a route.
bool route_exists(Vec2 from, Vec2 to, const Rect& window, std::span<const Rect> obstacles);

}  // namespace tickcheck
