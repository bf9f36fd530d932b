#include "tickcheck/reference/accumulator.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "time/limits.hpp"

namespace tickcheck::reference {
namespace {

__extension__ using Parts = __int128;

constexpr std::int64_t ns_per_second = 1'000'000'000;
constexpr double longest_addition_ns = 10 * 365 * 86'400e9;

// A whole number of nanoseconds may come back from milliseconds a hair over, and must not be rounded up for that.
double in_nanoseconds(Milliseconds time) {
  const double ns = std::min(time.count() * 1e6, longest_addition_ns);
  return std::abs(ns - std::round(ns)) <= ns * 0x1p-51 ? std::round(ns) : ns;
}

struct Rate {
  std::int64_t ticks;
  std::int64_t seconds;

  double hz() const { return static_cast<double>(ticks) / static_cast<double>(seconds); }
};

// The first convergent of the continued fraction that gives `hz` back: 2997/50 for 59.94.
Rate simplest_rate(double hz) {
  constexpr Parts one = Parts{1} << 64;  // a double of at least 0.001 is a whole number of 2^-64
  constexpr std::int64_t most_seconds = ns_per_second;
  auto numerator = static_cast<Parts>(std::ldexp(hz, 64));
  Parts denominator = one;
  Rate before{0, 1};
  Rate rate{1, 0};
  do {
    const Parts term = numerator / denominator;
    if (term * rate.seconds + before.seconds > most_seconds) break;
    numerator = std::exchange(denominator, numerator % denominator);
    const auto times = static_cast<std::int64_t>(term);
    before = std::exchange(rate, {times * rate.ticks + before.ticks, times * rate.seconds + before.seconds});
  } while (denominator != 0 && rate.hz() != hz);
  return rate;
}

}  // namespace

Accumulator::Accumulator(double tick_hz) : tick_hz_(tick_hz) {
  if (!(tick_hz >= 0.001 && tick_hz <= 1e6)) throw std::invalid_argument("tick_hz must be from 0.001 to 1,000,000");
  const Rate rate = simplest_rate(tick_hz);
  parts_per_ns_ = rate.ticks;
  parts_per_tick_ = rate.seconds * ns_per_second;
}

void Accumulator::add(Milliseconds time) {
  if (!(time.count() > 0)) return;
  const double uncounted_ns = in_nanoseconds(time) - rounded_up_ns_;
  const double whole_ns = std::max(0.0, std::ceil(uncounted_ns));
  rounded_up_ns_ = whole_ns - uncounted_ns;
  const Parts parts = parts_ + static_cast<Parts>(whole_ns) * parts_per_ns_;
  due_ = std::min(due_ + static_cast<std::int64_t>(parts / parts_per_tick_), most_ticks_owed);
  parts_ = static_cast<std::int64_t>(parts % parts_per_tick_);
}

std::int64_t Accumulator::take(std::int64_t most) {
  const std::int64_t taken = std::min(std::max<std::int64_t>(most, 0), due_);
  due_ -= taken;
  return taken;
}

Milliseconds Accumulator::clear() {
  const Milliseconds forgotten = (static_cast<double>(due_) + alpha()) * tick_length();
  due_ = parts_ = 0;
  rounded_up_ns_ = 0;
  return forgotten;
}

double Accumulator::alpha() const {
  constexpr double just_under_one = 1 - 0x1p-53;
  return std::min(static_cast<double>(parts_) / static_cast<double>(parts_per_tick_), just_under_one);
}

}  // namespace tickcheck::reference
