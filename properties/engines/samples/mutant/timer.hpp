// The mutant engine's accumulator.
#pragma once

#include "engines/samples/mutant/fault.hpp"
#include "tickcheck/engine.hpp"

namespace tickcheck::mutant {

class Timer {
 public:
  Timer(const Scenario& scenario, Fault fault, double steps_owed)
      : tick_hz_(scenario.tick_hz), max_frame_ms_(scenario.max_frame_ms), fault_(fault), steps_owed_(steps_owed) {}

  // Returns the steps that are due.
  int advance(FrameTime time);
  // What is left over, which is `alpha`.
  double steps_owed() const { return steps_owed_; }

 private:
  double cap_ms() const;
  double game_ms(FrameTime time);

  double tick_hz_;
  double max_frame_ms_;
  Fault fault_;
  double steps_owed_;
  double paused_ms_ = 0;
  double clock_ms_ = 0;
};

}  // namespace tickcheck::mutant
