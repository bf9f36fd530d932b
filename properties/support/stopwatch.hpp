#pragma once

#include <chrono>

namespace tickcheck {

// Wall time since it was made. Assign a new one to restart it.
class Stopwatch {
 public:
  double nanoseconds() const { return std::chrono::duration<double, std::nano>(Clock::now() - start_).count(); }
  double seconds() const { return nanoseconds() / 1e9; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
};

}  // namespace tickcheck
