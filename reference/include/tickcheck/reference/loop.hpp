// Decides how many steps each frame runs. It knows nothing of a World; Game joins the two.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "tickcheck/reference/accumulator.hpp"
#include "tickcheck/reference/clock.hpp"
#include "tickcheck/reference/loop_policy.hpp"

namespace tickcheck::reference {

struct LoopDef {
  std::shared_ptr<const LoopPolicy> policy = loop_policy("accumulator");
  double max_frame_ms = 250;  // a longer frame counts as this long; above 0, and at most a day
  double refresh_hz = 0;      // above 0, wait() ends on a refresh at this rate; leave 0 if the display waits itself
};

// A bad setting throws std::invalid_argument, and changes nothing. No frame time is bad.
class Loop {
 public:
  explicit Loop(double tick_hz, LoopDef def = {});

  // Sleeps as the policy and refresh_hz ask, then returns the time since the last call returned (none at first).
  Milliseconds wait(Clock& clock);
  // A negative time or NaN counts as none, and infinity as max_frame_ms.
  FramePlan advance(Milliseconds elapsed);

  // Paused frames run no step, and keep the time that was left over.
  void set_paused(bool paused);
  bool paused() const { return paused_; }
  // Pauses, and has the next frame run one tick more.
  void single_step();
  // Game seconds for each real second, from 0 to 1,000,000. Ticks keep their length, and come more or less often.
  void set_time_scale(double scale);
  double time_scale() const { return scale_; }

  // How far time has run into the next tick, in [0, 1). None if the policy draws the last step as it is.
  std::optional<double> alpha() const;
  double tick_hz() const { return accumulator_.tick_hz(); }
  const LoopDef& def() const { return def_; }

 private:
  friend struct LoopCodec;

  LoopDef def_;
  Accumulator accumulator_;
  double scale_ = 1;
  bool paused_ = false;
  std::int64_t single_steps_ = 0;
  std::optional<std::chrono::nanoseconds> first_frame_start_;
  std::chrono::nanoseconds frame_start_{0};
};

}  // namespace tickcheck::reference
