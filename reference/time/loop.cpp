#include "tickcheck/reference/loop.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "time/limits.hpp"

namespace tickcheck::reference {
namespace {

void sleep_if_positive(Clock& clock, Milliseconds length) {
  if (length.count() > 0) clock.sleep(std::chrono::ceil<std::chrono::nanoseconds>(length));
}

// Refreshes lie on a fixed grid, so that oversleeping one does not delay the rest.
Milliseconds until_next_refresh(Milliseconds since_first, double refresh_hz) {
  const Milliseconds period(1000 / refresh_hz);
  const Milliseconds nanosecond = std::chrono::nanoseconds(1);
  return (std::floor((since_first + nanosecond) / period) + 1) * period - since_first;
}

}  // namespace

Loop::Loop(double tick_hz, LoopDef def) : def_(std::move(def)), accumulator_(tick_hz) {
  if (!def_.policy) throw std::invalid_argument("a loop needs a policy");
  if (!(def_.max_frame_ms > 0 && def_.max_frame_ms <= longest_cap_ms)) {
    throw std::invalid_argument("max_frame_ms must be above 0, and at most 86,400,000 (a day)");
  }
  if (def_.refresh_hz != 0 && !(def_.refresh_hz >= 1 && def_.refresh_hz <= 100'000)) {
    throw std::invalid_argument("refresh_hz must be 0, or from 1 to 100,000");
  }
}

Milliseconds Loop::wait(Clock& clock) {
  if (!first_frame_start_) {
    first_frame_start_ = frame_start_ = clock.now();
    return Milliseconds(0);
  }
  // A clock that jumps back must not put the game to sleep for as long.
  const Milliseconds work = std::max(clock.now() - frame_start_, std::chrono::nanoseconds(0));
  sleep_if_positive(clock, def_.policy->rest(work, accumulator_.tick_length()));
  if (def_.refresh_hz > 0) {
    sleep_if_positive(clock, until_next_refresh(clock.now() - *first_frame_start_, def_.refresh_hz));
  }
  const std::chrono::nanoseconds before = std::exchange(frame_start_, clock.now());
  return frame_start_ - before;
}

FramePlan Loop::advance(Milliseconds elapsed) {
  if (paused_ || scale_ == 0) return {.steps = std::exchange(single_steps_, 0)};
  const Milliseconds cap(def_.max_frame_ms);
  if (!(elapsed.count() > 0)) elapsed = Milliseconds(0);
  if (std::isinf(elapsed.count())) elapsed = cap;
  return def_.policy->plan({elapsed, cap, scale_}, accumulator_);
}

void Loop::set_paused(bool paused) {
  paused_ = paused;
  if (!paused) single_steps_ = 0;
}

void Loop::single_step() {
  paused_ = true;
  ++single_steps_;
}

void Loop::set_time_scale(double scale) {
  if (!(scale >= 0 && scale <= largest_time_scale)) {
    throw std::invalid_argument("the time scale must be from 0 to 1,000,000");
  }
  scale_ = scale;
}

std::optional<double> Loop::alpha() const {
  if (!def_.policy->draws_between_ticks()) return std::nullopt;
  return accumulator_.alpha();
}

}  // namespace tickcheck::reference
