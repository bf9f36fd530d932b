// The fixed step: frames bring time, and whole ticks spend it.
#include <cmath>
#include <utility>

#include "plain/plain.hpp"

namespace tickcheck::reference::plain {

constexpr Wide ns_per_second = 1'000'000'000;

// Prevents `time-accounting` faults: 1/60 s is no exact double, and sums of it drift. So the rate is kept as the
// simplest fraction that gives it back, such as 2997 ticks in 50 s for 59.94 Hz. Euclid's algorithm finds that.
FixedStep::FixedStep(double tick_hz, double max_frame_ms) : max_frame_ms_(max_frame_ms) {
  auto above = static_cast<Wide>(std::ldexp(tick_hz, 64));
  Wide below = Wide{1} << 64;
  Wide earlier_ticks = 0;
  Wide earlier_seconds = 1;
  while (below != 0 && above / below * seconds_ + earlier_seconds <= ns_per_second) {
    earlier_ticks = std::exchange(ticks_, above / below * ticks_ + earlier_ticks);
    earlier_seconds = std::exchange(seconds_, above / below * seconds_ + earlier_seconds);
    above = std::exchange(below, above % below);
    if (static_cast<double>(ticks_) / static_cast<double>(seconds_) == tick_hz) break;
  }
}

std::int64_t FixedStep::ticks_due(double frame_ms) {
  if (!(frame_ms > 0)) return 0;
  // Prevents `bounded-steps` faults: a slow frame counts as a short one. Otherwise it would owe so many ticks that the
  // next frame would be slower still.
  double ns = std::min(frame_ms, max_frame_ms_) * 1e6;

  // Time is counted in whole nanoseconds. The running total is rounded up, and not each frame, so no error builds up.
  if (std::abs(ns - std::round(ns)) <= ns * 0x1p-51) ns = std::round(ns);
  const double whole_ns = std::max(0.0, std::ceil(ns - rounded_up_ns_));
  rounded_up_ns_ = whole_ns - (ns - rounded_up_ns_);

  // Prevents `frame-independence` faults: a frame decides only how many ticks run. What is left waits for the next.
  unspent_ += static_cast<Wide>(whole_ns) * ticks_;
  const Wide due = unspent_ / (seconds_ * ns_per_second);
  unspent_ -= due * seconds_ * ns_per_second;
  return static_cast<std::int64_t>(due);
}

}  // namespace tickcheck::reference::plain
