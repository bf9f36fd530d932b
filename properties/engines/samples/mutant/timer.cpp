#include "engines/samples/mutant/timer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace tickcheck::mutant {

int Timer::advance(FrameTime time) {
  const double rate_hz = fault_ == Fault::WholeMsTick ? 1000 / std::max(1.0, std::floor(1000 / tick_hz_)) : tick_hz_;
  const double passed_ms = game_ms(time);
  clock_ms_ += passed_ms;
  if (fault_ != Fault::MicrosecondsWrap || clock_ms_ * 1000 < 0x1p31) steps_owed_ += passed_ms * rate_hz / 1000;
  double steps = std::max(0.0, fault_ == Fault::AlphaReachesOne ? std::ceil(steps_owed_) - 1 : std::floor(steps_owed_));
  steps_owed_ -= steps;
  if (fault_ == Fault::RemainderDropped && steps > 0) steps_owed_ = 0;
  if (fault_ == Fault::FiveStepsAtMost) steps = std::min(steps, 5.0);
  return static_cast<int>(std::min<double>(steps, std::numeric_limits<int>::max()));
}

double Timer::cap_ms() const {
  switch (fault_) {
    case Fault::NoFrameCap: return std::numeric_limits<double>::infinity();
    case Fault::CapHardCoded: return 250;
    case Fault::CapAStepOver: return max_frame_ms_ + 1000 / tick_hz_;
    default: return max_frame_ms_;
  }
}

double Timer::game_ms(FrameTime time) {
  double elapsed_ms = fault_ == Fault::WholeMsFrames ? std::floor(time.elapsed_ms) : time.elapsed_ms;
  if (fault_ != Fault::NegativeFramesCount) elapsed_ms = std::max(0.0, elapsed_ms);
  if (fault_ == Fault::ScaleBeforeClamp) return std::min(elapsed_ms * time.scale, cap_ms());
  if (fault_ == Fault::SlowMotionUncapped && time.scale < 1) return elapsed_ms * time.scale;
  if (fault_ == Fault::PauseBanksTime) {
    elapsed_ms += std::exchange(paused_ms_, 0);
    if (time.scale == 0) paused_ms_ = elapsed_ms;
  }
  return std::min(elapsed_ms, cap_ms()) * time.scale;
}

}  // namespace tickcheck::mutant
