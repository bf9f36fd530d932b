// What a broadphase knows of a body.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "base/assertions.hpp"
#include "base/branchless.hpp"
#include "geometry/aabb.hpp"

namespace tickcheck::reference::core {

// A box in sixteenths of a pixel from the world's top-left edge, with its boundary. The default is empty.
struct CoarseBox {
  using Corner = std::array<std::int32_t, 2>;
  Corner min{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
  Corner max{};

  // Of a box within the world's edge. Rounded outward, so that boxes which touch have coarse boxes which meet.
  static CoarseBox around(const Aabb& box) {
    using Unsigned [[gnu::vector_size(sizeof(Lanes))]] = std::uint64_t;
    using Halves [[gnu::vector_size(sizeof(Lanes))]] = std::int32_t;
    const auto coarse = [](Lanes at) { return std::bit_cast<Halves>(std::bit_cast<Unsigned>(at + world_edge) >> 28); };
    constexpr int low = std::endian::native == std::endian::little ? 0 : 1;
    const Halves least = coarse(lanes(box.min));
    const Halves most = coarse(lanes(box.max) + skin);
    return std::bit_cast<CoarseBox>(Halves{least[low], least[2 + low], most[low], most[2 + low]});
  }

  static CoarseBox around_any(const Aabb& box) {
    const auto within = [](Fixed at) { return std::clamp(at, -world_edge, world_edge); };
    return around({{within(box.min[0]), within(box.min[1])}, {within(box.max[0]), within(box.max[1])}});
  }

  bool operator==(const CoarseBox&) const = default;
  bool empty() const { return min[0] > max[0]; }
  std::int32_t extent(int axis) const { return max[axis] - min[axis]; }
  bool meets(const CoarseBox& other) const { return (excess(min, other.max) | excess(other.min, max)) == 0; }
  bool contains(const CoarseBox& other) const { return (excess(min, other.min) | excess(other.max, max)) == 0; }

  // Zero unless `low` is past `high` on an axis. Neither is negative, so one subtraction does for both axes.
  static std::uint64_t excess(Corner low, Corner high) {
    return (std::bit_cast<std::uint64_t>(high) - std::bit_cast<std::uint64_t>(low)) & 0x8000'0000'8000'0000;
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
