// The harness's own geometry. It shares nothing with any engine, so it shares none of their bugs.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

inline constexpr int both_axes[] = {0, 1};

inline double length(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }
inline double largest_part(Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); }
inline Vec2 absolute(Vec2 v) { return {std::abs(v.x), std::abs(v.y)}; }
inline Vec2 least(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
inline Vec2 greatest(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

struct Rect {
  Vec2 low;
  Vec2 high;

  static Rect of(const Box& box) { return {box.position, box.position + box.size}; }
  static Rect spanning(Vec2 a, Vec2 b) { return {least(a, b), greatest(a, b)}; }

  Vec2 centre() const { return (low + high) * 0.5; }
  Vec2 size() const { return high - low; }
  Rect grown(Vec2 by) const { return {low - by, high + by}; }
  Rect grown(double by) const { return grown({by, by}); }
  Rect joined(const Rect& other) const { return {least(low, other.low), greatest(high, other.high)}; }

  // The space that a box of this size covers while its top-left corner is anywhere in here.
  Rect swept_by(Vec2 box_size) const { return {low, high + box_size}; }
  // Where the top-left corner of a box of this size is when the box overlaps this.
  Rect minkowski_difference(Vec2 box_size) const { return {low - box_size, high}; }
  // Every a - b, for a in here and b in `other`.
  Rect minus(const Rect& other) const { return {low - other.high, high - other.low}; }

  bool touches(const Rect& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  bool overlaps(const Rect& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
  // How deep a point is inside, measured to the nearest side. For a point outside, minus the gap.
  double depth_of(Vec2 point) const {
    return std::min({point.x - low.x, high.x - point.x, point.y - low.y, high.y - point.y});
  }
};

// How far one box must move to stop overlapping the other. Negative when they are apart, and 0 when they touch.
inline double overlap_depth(const Box& a, const Box& b) {
  const Vec2 ahead = a.position + a.size - b.position;
  const Vec2 behind = b.position + b.size - a.position;
  return std::min({ahead.x, ahead.y, behind.x, behind.y});
}

}  // namespace tickcheck
