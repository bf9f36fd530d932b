// Both axes in one vector register, for the loops over all bodies and all pairs. Every x86-64 and ARM64 processor has
// such registers. The oldest cannot compare 64-bit lanes, so a test is written as a difference, and its sign is read.
#pragma once

#include <array>
#include <bit>

#include "geometry/fixed.hpp"

namespace tickcheck::reference::core {

using Vec = std::array<Fixed, 2>;
using Lanes [[gnu::vector_size(sizeof(Vec))]] = Fixed;

// A bit for each axis.
using Axes = unsigned;
inline constexpr Axes both_axes = 3;

inline Lanes lanes(const Vec& value) { return std::bit_cast<Lanes>(value); }
inline Vec from_lanes(Lanes value) { return std::bit_cast<Vec>(value); }

inline Axes negative_axes(Lanes value) {
#ifdef __SSE2__
  using Doubles [[gnu::vector_size(sizeof(Vec))]] = double;
  return __builtin_ia32_movmskpd(std::bit_cast<Doubles>(value));
#else
  return static_cast<Axes>(value[0] < 0) | static_cast<Axes>(value[1] < 0) << 1;
#endif
}

inline Lanes negative_part(Lanes value) { return value & (value >> 63); }
inline Lanes positive_part(Lanes value) { return value & ~(value >> 63); }

}  // namespace tickcheck::reference::core
