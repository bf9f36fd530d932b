// Where a loop gets the time from, and how it waits.
#pragma once

#include <chrono>

namespace tickcheck::reference {

// Every std::chrono duration converts to this by itself: `game.frame(16ms)`, `game.frame(now - before)`.
using Milliseconds = std::chrono::duration<double, std::milli>;

class Clock {
 public:
  virtual ~Clock() = default;

  // Time since any fixed moment.
  virtual std::chrono::nanoseconds now() = 0;
  virtual void sleep(std::chrono::nanoseconds length) = 0;
};

// The machine's monotonic clock.
class SteadyClock final : public Clock {
 public:
  std::chrono::nanoseconds now() override;
  void sleep(std::chrono::nanoseconds length) override;
};

// Moves only when slept on, and then at once: for tests, and for runs faster than real time.
class ManualClock final : public Clock {
 public:
  std::chrono::nanoseconds now() override { return now_; }
  void sleep(std::chrono::nanoseconds length) override { now_ += length; }

 private:
  std::chrono::nanoseconds now_{0};
};

}  // namespace tickcheck::reference
