// Turns elapsed time into whole ticks, and never loses or gains one.
#pragma once

#include <cstdint>

#include "tickcheck/reference/clock.hpp"

namespace tickcheck::reference {

// Time is counted in whole nanoseconds against a tick whose length is a fraction, such as 50/2997 s for 59.94 Hz.
// The running total is rounded up, so that frames of 1000.0 / 30 ms run two 60 Hz ticks each, from the first on.
class Accumulator {
 public:
  // Throws std::invalid_argument unless tick_hz is from 0.001 to 1,000,000.
  explicit Accumulator(double tick_hz);

  // Time that is negative or not a number counts as none. One call adds at most ten years.
  void add(Milliseconds time);
  // Removes the whole ticks that are due, at most `most` of them, and returns their count.
  std::int64_t take(std::int64_t most = INT64_MAX);
  // Forgets all time not yet taken, and returns it.
  Milliseconds clear();

  std::int64_t due() const { return due_; }
  // How far time has run into the next tick, in [0, 1).
  double alpha() const;
  double tick_hz() const { return tick_hz_; }
  Milliseconds tick_length() const { return Milliseconds(1000 / tick_hz_); }

 private:
  friend struct LoopCodec;

  double tick_hz_;
  std::int64_t parts_per_ns_ = 0;  // a part is the unit in which both a nanosecond and a tick are whole
  std::int64_t parts_per_tick_ = 0;
  std::int64_t due_ = 0;
  std::int64_t parts_ = 0;
  double rounded_up_ns_ = 0;  // counted already, though it has not yet passed
};

}  // namespace tickcheck::reference
