// What a broadphase knows of a body.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "geometry/aabb.hpp"
#include "geometry/branchless.hpp"

namespace tickcheck::reference::core {

// A box in sixteenths of a pixel, with its boundary. The default is empty.
struct CoarseBox {
  using Limits = std::numeric_limits<std::int32_t>;
  std::array<std::int32_t, 2> min{Limits::max(), Limits::max()};
  std::array<std::int32_t, 2> max{Limits::min(), Limits::min()};

  // Rounded outward, so that boxes which touch have coarse boxes which meet.
  static CoarseBox around(const Aabb& box) {
    const auto coarse = [](Fixed at) {
      return static_cast<std::int32_t>(std::clamp(at, -world_edge, world_edge) >> 28);
    };
    return {{coarse(box.min[0]), coarse(box.min[1])}, {coarse(box.max[0] + skin), coarse(box.max[1] + skin)}};
  }

  bool empty() const { return min[0] > max[0]; }
  std::int32_t extent(int axis) const { return max[axis] - min[axis]; }

  bool meets(const CoarseBox& other) const {
    return all_of(min[0] <= other.max[0], other.min[0] <= max[0], min[1] <= other.max[1], other.min[1] <= max[1]);
  }

  bool contains(const CoarseBox& other) const {
    return all_of(min[0] <= other.min[0], other.max[0] <= max[0], min[1] <= other.min[1], other.max[1] <= max[1]);
  }

  void include(const CoarseBox& other) {
    min = {std::min(min[0], other.min[0]), std::min(min[1], other.min[1])};
    max = {std::max(max[0], other.max[0]), std::max(max[1], other.max[1])};
  }
};

struct Proxy {
  CoarseBox box;
  std::uint32_t id = 0;
};

}  // namespace tickcheck::reference::core
