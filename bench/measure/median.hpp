#pragma once

#include <algorithm>
#include <vector>

namespace tickcheck::bench {

// The list must not be empty.
inline double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace tickcheck::bench
