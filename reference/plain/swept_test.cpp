// The swept test. Prevents `no-tunneling` faults: it looks at the whole path, and not only at where the path ends.
//
// Seen from box B, box A is a point that moves toward B grown by A's size: their Minkowski difference. The point is
// inside that when it is between its faces on both axes, so it enters when it has entered on the later axis.
#include "plain/plain.hpp"

namespace tickcheck::reference::plain {
namespace {

using core::share, core::skin;

// A straight move on one axis, and the distances along it to the obstacle's two faces.
struct Slab {
  int sign;
  Fixed length;
  Fixed to_entry;  // negative if it starts between them
  Fixed to_exit;
};

Slab slab_of(Fixed from, Fixed to, Fixed min, Fixed max) {
  if (to >= from) return {1, to - from, min - from, max - from};
  return {-1, from - to, from - max, from - min};
}

// Whether a distance along one slab is reached later than one along the other. Cross-multiplying rounds nothing.
bool is_later(Fixed distance, const Slab& slab, Fixed other_distance, const Slab& other) {
  return Wide{distance} * other.length > Wide{other_distance} * slab.length;
}

std::optional<Hit> hit_on_line(Vec from, Vec to, const Aabb& obstacle, Instant begin, Instant duration) {
  const std::array slabs{slab_of(from[0], to[0], obstacle.min[0], obstacle.max[0]),
                         slab_of(from[1], to[1], obstacle.min[1], obstacle.max[1])};
  for (const Slab& slab : slabs) {
    if (slab.to_entry >= slab.length || slab.to_exit <= 0) return std::nullopt;  // it falls short, or is past
  }
  const auto& [x, y] = slabs;
  if (x.to_entry < 0 && y.to_entry < 0) return std::nullopt;  // it starts inside
  const int axis = y.to_entry < 0 || (x.to_entry >= 0 && is_later(x.to_entry, x, y.to_entry, y)) ? 0 : 1;
  const Slab& last = slabs[axis];
  const Slab& first = slabs[1 - axis];
  if (last.to_entry > 0 && !is_later(first.to_exit, first, last.to_entry, last)) return std::nullopt;  // it goes by

  const Instant time = begin + share(duration, last.to_entry, last.length);
  const bool at_corner = first.length > 0 && !is_later(last.to_entry, last, first.to_entry + skin, first);
  if (!at_corner) return Hit{time, time, Normal::along(axis, last.sign)};

  // Prevents `no-phantom-hits` faults: a corner waits its turn behind any face that is met in the same instant.
  // Otherwise a body would catch on the seam between two tiles. A true corner blocks the slower axis.
  const int slower = x.length < y.length ? 0 : 1;
  const Instant wait = share(duration, std::min(skin, slabs[slower].length), slabs[slower].length);
  return Hit{time, time + wait + 1, Normal::along(slower, slabs[slower].sign)};
}

}  // namespace

Fixed Run::at(Instant time) const { return time < stop ? share(rate, time, end_of_move) : travel; }

// Both boxes move, so it is their relative path that is tested. That path bends wherever one of them is stopped.
std::optional<Hit> first_hit(const Aabb& a, const Path& path_a, const Aabb& b, const Path& path_b) {
  Aabb obstacle = core::minkowski_difference(a, b);
  if (core::overlap(a, b)) {
    // Two that overlap already may come apart, but go no deeper.
    const Normal normal = core::normal_between(a, b);
    (normal.sign > 0 ? obstacle.min : obstacle.max)[normal.axis] = normal.sign * skin;
  }
  const auto place_at = [&](Instant time) {
    return Vec{path_a[0].at(time) - path_b[0].at(time), path_a[1].at(time) - path_b[1].at(time)};
  };
  std::array bends{path_a[0].stop, path_a[1].stop, path_b[0].stop, path_b[1].stop, end_of_move};
  std::ranges::sort(bends);
  Instant begin = 0;
  for (const Instant end : bends) {
    if (end == begin) continue;
    if (const auto hit = hit_on_line(place_at(begin), place_at(end), obstacle, begin, end - begin)) return hit;
    begin = end;
  }
  return std::nullopt;
}

}  // namespace tickcheck::reference::plain
