#include "checks/play/geometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace tickcheck::play {
namespace {

// Andrew's monotone chain.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) return points;
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

double distance_to_segment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 side = b - a;
  const double squared = dot(side, side);
  const double share = squared > 0 ? std::clamp(dot(point - a, side) / squared, 0.0, 1.0) : 0;
  return length(point - a - side * share);
}

}  // namespace

RoundedPolygon RoundedPolygon::of(const Shape& shape) {
  if (shape.form == Shape::Form::Box) {
    const auto [low, high] = bounds_of(shape);
    return {{low, {high.x, low.y}, high, {low.x, high.y}}};
  }
  std::vector<Vec2> points;
  points.reserve(shape.numbers.size() / 2);
  for (std::size_t i = 0; i < shape.numbers.size() / 2; ++i) points.push_back(shape.point(i));
  return {convex_hull(std::move(points)), shape.form == Shape::Form::Polygon ? 0 : shape.numbers.back()};
}

double RoundedPolygon::depth_of(Vec2 point) const {
  double distance = std::numeric_limits<double>::infinity();
  bool is_within = corners.size() >= 3;
  Vec2 before = corners.back();
  for (const Vec2 corner : corners) {
    distance = std::min(distance, distance_to_segment(point, before, corner));
    is_within = is_within && cross(corner - before, point - before) >= 0;
    before = corner;
  }
  return radius + (is_within ? distance : -distance);
}

// Depth in a convex shape is concave along a line, so a ternary search finds its peak.
double RoundedPolygon::depth_along(Vec2 from, Vec2 to) const {
  for (int step = 0; step < 30; ++step) {
    const Vec2 third = (to - from) * (1.0 / 3);
    if (depth_of(from + third) < depth_of(to - third)) {
      from = from + third;
    } else {
      to = to - third;
    }
  }
  return depth_of(from);
}

bool RoundedPolygon::is_square() const {
  Vec2 before = corners.back();
  for (const Vec2 corner : corners) {
    if (corner.x != before.x && corner.y != before.y) return false;
    before = corner;
  }
  return true;
}

RoundedPolygon minkowski_difference(const Shape& solid, const Shape& body) {
  const RoundedPolygon fixed = RoundedPolygon::of(solid);
  const RoundedPolygon moving = RoundedPolygon::of(body);
  const Vec2 centre = centre_of(body);
  std::vector<Vec2> points;
  points.reserve(fixed.corners.size() * moving.corners.size());
  for (const Vec2 a : fixed.corners) {
    for (const Vec2 b : moving.corners) points.push_back(a - (b - centre));
  }
  return {convex_hull(std::move(points)), fixed.radius + moving.radius};
}

double overlap_depth(const Shape& a, const Shape& b) { return minkowski_difference(a, b).depth_of(centre_of(b)); }

bool is_congruent(const Shape& a, const Shape& b) {
  constexpr double rounding_px = 1e-3;
  if (a.form != b.form || a.numbers.size() != b.numbers.size()) return false;
  if (largest_part(bounds_of(a).size() - bounds_of(b).size()) > rounding_px) return false;
  if (a.form == Shape::Form::Box) return true;
  for (std::size_t i = 1; i < a.numbers.size() / 2; ++i) {
    if (largest_part((a.point(i) - a.point(0)) - (b.point(i) - b.point(0))) > rounding_px) return false;
  }
  return true;
}

bool may_have_route(Vec2 from, Vec2 to, const Rect& window, std::span<const RoundedPolygon> obstacles, double depth,
                    double cell_px) {
  constexpr double most_cells_across = 512;
  using Cell = std::array<int, 2>;
  Cell count{};
  Vec2 size;
  for (const int axis : both_axes) {
    count[axis] = static_cast<int>(std::clamp(std::ceil(window.size()[axis] / cell_px), 1.0, most_cells_across));
    size[axis] = window.size()[axis] / count[axis];
  }
  const auto cell_of = [&](Vec2 point) {
    Cell cell{};
    for (const int axis : both_axes) {
      cell[axis] = std::min(static_cast<int>((point - window.low)[axis] / size[axis]), count[axis] - 1);
    }
    return cell;
  };
  const auto is_closed = [&](Cell cell) {
    const Vec2 low = window.low + Vec2{cell[0] * size.x, cell[1] * size.y};
    const std::array corners{low, low + size, low + Vec2{size.x, 0}, low + Vec2{0, size.y}};
    return std::ranges::any_of(obstacles, [&](const RoundedPolygon& obstacle) {
      return std::ranges::all_of(corners, [&](Vec2 corner) { return obstacle.depth_of(corner) > depth; });
    });
  };
  const Cell target = cell_of(to);
  std::vector<bool> seen(static_cast<std::size_t>(count[0]) * count[1]);
  std::vector<Cell> open{cell_of(from)};
  while (!open.empty()) {
    const auto [x, y] = open.back();
    open.pop_back();
    if (Cell{x, y} == target) return true;
    for (const Cell next : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}) {
      if (next[0] < 0 || next[1] < 0 || next[0] >= count[0] || next[1] >= count[1]) continue;
      const std::size_t index = static_cast<std::size_t>(next[1]) * count[0] + next[0];
      if (!seen[index] && !is_closed(next)) open.push_back(next);
      seen[index] = true;
    }
  }
  return false;
}

}  // namespace tickcheck::play
