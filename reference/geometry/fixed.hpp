// Fixed-point numbers, on which every compiler and processor agrees.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "tickcheck/reference/limits.hpp"

namespace tickcheck::reference::core {

using Fixed = std::int64_t;  // 32 bits after the point
__extension__ using Wide = __int128;

inline constexpr Fixed one = Fixed{1} << 32;
inline constexpr Fixed fastest = static_cast<Fixed>(limits::max_speed) * one;

// As std::llround, which is a call into the maths library.
inline Fixed to_fixed(double value) {
  const double scaled = value * 0x1p32;
  const auto whole = static_cast<Fixed>(scaled);
  const double rest = scaled - static_cast<double>(whole);
  return whole + static_cast<Fixed>(rest >= 0.5) - static_cast<Fixed>(rest <= -0.5);
}

inline double to_double(Fixed value) { return static_cast<double>(value) * 0x1p-32; }

// To the nearest, and alike for both signs, so that a mirrored world stays mirrored.
inline Wide shift_rounded(Wide value, int bits) {
  return (value + ((std::uint64_t{1} << (bits - 1)) - static_cast<std::uint64_t>(value < 0))) >> bits;
}

inline Wide multiply(Fixed a, Fixed b) { return shift_rounded(Wide{a} * b, 32); }

inline Fixed saturate(Wide value, Fixed bound) { return static_cast<Fixed>(std::clamp<Wide>(value, -bound, bound)); }

// As much of a value as lies between 0 and `whole`, which may be negative.
inline Fixed part_within(Fixed value, Fixed whole) {
  return std::clamp(value, std::min<Fixed>(whole, 0), std::max<Fixed>(whole, 0));
}

// The share `part / whole` of a value, rounded toward zero. The part is at most the whole.
inline Fixed share(Fixed value, Fixed part, Fixed whole) { return static_cast<Fixed>(Wide{value} * part / whole); }

// The length of a step. It has 56 bits after the point, so that 600 px/s for 1/60 s is exactly 10 px.
struct Seconds {
  static constexpr int bits = 56;
  std::int64_t raw = 0;

  static Seconds of_tick(double hz) { return nearest(Wide{1} << (bits + 32), to_fixed(hz)); }
  static Seconds of_nanoseconds(std::int64_t count) { return nearest(Wide{count} << bits, 1'000'000'000); }

  Wide times(Fixed per_second) const { return shift_rounded(Wide{per_second} * raw, bits); }
  // The speed is at most `fastest`, so that the result fits.
  Fixed distance_at(Fixed speed) const {
    // As times(), but scaled so that the answer is the product's high word: shifting 128 bits is slow.
    const Fixed scaled_speed = speed * 128;
    const Fixed scaled_length = raw * 2;
    const Wide product = Wide{scaled_speed} * scaled_length;
    const std::uint64_t below_half = (~std::uint64_t{0} >> 1) + static_cast<std::uint64_t>(speed < 0);
    return static_cast<Fixed>(product >> 64) + static_cast<Fixed>(static_cast<std::uint64_t>(product) > below_half);
  }
  double to_double() const { return static_cast<double>(raw) * 0x1p-56; }

 private:
  static Seconds nearest(Wide above, Fixed below) { return {static_cast<std::int64_t>((above + below / 2) / below)}; }
};

// Hit points count in billionths, so that ten blows of 0.1 take exactly 1.
using Health = std::int64_t;
inline constexpr Health most_health = static_cast<Health>(limits::max_hp) * 1'000'000'000;

inline Health to_health(double value) {
  const Health rounded = std::llround(value * 1e9);
  return rounded == 0 && value > 0 ? 1 : rounded;
}
inline double from_health(Health value) { return static_cast<double>(value) / 1e9; }

}  // namespace tickcheck::reference::core
