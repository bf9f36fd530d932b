#pragma once

#include <chrono>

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

}  // namespace tickcheck::bench
