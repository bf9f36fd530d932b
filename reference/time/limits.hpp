// Bounds that keep the clock's integers from overflowing.
#pragma once

#include <cstdint>

namespace tickcheck::reference {

inline constexpr std::int64_t most_ticks_owed = std::int64_t{1} << 60;
inline constexpr double longest_cap_ms = 86'400'000;
inline constexpr double largest_time_scale = 1e6;

}  // namespace tickcheck::reference
