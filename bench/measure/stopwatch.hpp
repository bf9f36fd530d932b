#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace tickcheck::bench {

// Wall time, since a step may use several threads.
class Stopwatch {
 public:
  double elapsed_ns() const { return std::chrono::duration<double, std::nano>(Clock::now() - start_).count(); }
  double elapsed_s() const { return elapsed_ns() / 1e9; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
};

// Of a list that is not empty.
inline double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace tickcheck::bench
