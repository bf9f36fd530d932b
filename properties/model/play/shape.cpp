#include "model/play/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tickcheck::play {
namespace {

// A convex outline turns one way at every corner, and goes round once. A corner may repeat, or lie on a side.
std::optional<std::string> polygon_problem(const Shape& polygon) {
  const std::size_t corners = polygon.numbers.size() / 2;
  if (corners < 3) return "a polygon needs at least 3 corners";
  std::vector<Vec2> sides;
  double twice_area = 0;
  for (std::size_t i = 0; i < corners; ++i) {
    const Vec2 side = polygon.point((i + 1) % corners) - polygon.point(i);
    twice_area += cross(polygon.point(i) - polygon.point(0), side);
    if (side != Vec2{}) sides.push_back(side);
  }
  double turned = 0;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Vec2 next = sides[(i + 1) % sides.size()];
    turned += std::abs(std::atan2(cross(sides[i], next), dot(sides[i], next)));
  }
  constexpr double rounding = 1e-3;  // radians
  if (turned > 2 * std::numbers::pi + rounding) return "this polygon is not convex; report it as several that are";
  if (twice_area == 0) return "this polygon has no area";
  return std::nullopt;
}

}  // namespace

Rect bounds_of(const Shape& shape) {
  const Vec2 first = shape.point(0);
  switch (shape.form) {
    case Shape::Form::Box: return {first, first + shape.point(1)};
    case Shape::Form::Circle: return Rect{first, first}.grown(shape.numbers.back());
    case Shape::Form::Capsule: return Rect::spanning(first, shape.point(1)).grown(shape.numbers.back());
    case Shape::Form::Polygon: break;
  }
  Rect bounds{first, first};
  for (std::size_t i = 1; i < shape.numbers.size() / 2; ++i) bounds = bounds.joined({shape.point(i), shape.point(i)});
  return bounds;
}

bool is_finite(const Shape& shape) {
  return std::ranges::all_of(shape.numbers, [](double number) { return std::abs(number) <= most_shape_px; });
}

std::optional<std::string> shape_problem(const Shape& shape) {
  if (!is_finite(shape)) return "a number is not finite, or is beyond 1e12";
  if (shape.form == Shape::Form::Polygon) return polygon_problem(shape);
  if (shape.form == Shape::Form::Box && std::min(shape.numbers[2], shape.numbers[3]) <= 0) {
    return "this box has no area: its width and its height must be above 0";
  }
  if (shape.numbers.back() <= 0) return "this shape has no area: its radius must be above 0";
  return std::nullopt;
}

}  // namespace tickcheck::play
