// The slab test (Kay and Kajiya) of a segment against a box. It is exact: fractions are compared by cross-multiplying.
// Against a Minkowski difference, it is the swept test of two boxes.
#pragma once

#include <cstdlib>
#include <optional>

#include "geometry/aabb.hpp"

namespace tickcheck::reference::core {

// Where a segment crosses a box. The distances are on each axis, from the segment's start and along its direction.
struct SlabCrossing {
  Vec length{};
  Vec to_entry{};  // negative if it starts between the box's faces
  Vec to_exit{};
  std::array<int, 2> sign{};

  bool starts_inside() const { return to_entry[0] < 0 && to_entry[1] < 0; }
  Normal normal(int axis) const { return Normal::along(axis, sign[axis]); }

  // The axis on which it enters last, or y on a tie. Not for one that starts inside.
  int entry_axis() const {
    if (to_entry[0] < 0 || to_entry[1] < 0) return to_entry[0] < 0 ? 1 : 0;
    return Wide{to_entry[0]} * length[1] > Wide{to_entry[1]} * length[0] ? 0 : 1;
  }

  // Whether it has only just entered on the other axis too.
  bool enters_at_corner() const {
    const int last = entry_axis();
    const int first = 1 - last;
    return length[first] > 0 && Wide{length[first]} * to_entry[last] <= Wide{to_entry[first] + skin} * length[last];
  }

  // How much of a duration has gone by at the entry, and at the exit or the segment's end.
  Fixed entry(Fixed duration) const {
    if (starts_inside()) return 0;
    const int axis = entry_axis();
    return share(duration, to_entry[axis], length[axis]);
  }

  Fixed exit(Fixed duration) const {
    Fixed first = duration;
    for (const int axis : {0, 1}) {
      if (to_exit[axis] < length[axis]) first = std::min(first, share(duration, to_exit[axis], length[axis]));
    }
    return first;
  }
};

// Nothing unless some of the segment is strictly inside the box.
inline std::optional<SlabCrossing> slab_test(Vec from, Vec to, const Aabb& box) {
  SlabCrossing crossing;
  for (const int axis : {0, 1}) {
    const bool forward = to[axis] >= from[axis];
    crossing.sign[axis] = forward ? 1 : -1;
    crossing.length[axis] = std::abs(to[axis] - from[axis]);
    crossing.to_entry[axis] = forward ? box.min[axis] - from[axis] : from[axis] - box.max[axis];
    crossing.to_exit[axis] = forward ? box.max[axis] - from[axis] : from[axis] - box.min[axis];
    if (crossing.to_entry[axis] >= crossing.length[axis]) return std::nullopt;
    if (crossing.to_exit[axis] <= std::max<Fixed>(crossing.to_entry[axis], 0)) return std::nullopt;
  }
  for (const int axis : {0, 1}) {
    const int other = 1 - axis;
    const bool leaves_first =
        Wide{crossing.to_exit[other]} * crossing.length[axis] <= Wide{crossing.to_entry[axis]} * crossing.length[other];
    if (crossing.to_entry[axis] > 0 && leaves_first) return std::nullopt;
  }
  return crossing;
}

}  // namespace tickcheck::reference::core
