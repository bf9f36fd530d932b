// The shapes of a game's bodies and solids, as the game reports them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/rect.hpp"

namespace tickcheck::play {

inline constexpr std::size_t most_polygon_corners = 64;
// A number beyond this counts as not finite, so that no arithmetic on shapes overflows.
inline constexpr double most_shape_px = 1e12;

inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

struct Shape {
  enum class Form { Box, Circle, Capsule, Polygon };

  Form form = Form::Box;
  // As in the protocol: x, y, width, height; x, y, radius; x1, y1, x2, y2, radius; or x, y of each corner in turn.
  std::vector<double> numbers;

  Vec2 point(std::size_t index) const { return {numbers[2 * index], numbers[2 * index + 1]}; }
  bool operator==(const Shape&) const = default;
};

Rect bounds_of(const Shape& shape);
inline Vec2 centre_of(const Shape& shape) { return bounds_of(shape).centre(); }

bool is_finite(const Shape& shape);
// Why it cannot be judged: it is not finite, has no area, or is not convex.
std::optional<std::string> shape_problem(const Shape& shape);

}  // namespace tickcheck::play
