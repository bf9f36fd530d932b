// The ways in which games turn frames into steps. docs/time.md compares them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "tickcheck/reference/accumulator.hpp"
#include "tickcheck/reference/clock.hpp"

namespace tickcheck::reference {

// The real time that one frame took, and what may be done with it.
struct FrameTime {
  Milliseconds elapsed{0};  // finite, and not negative
  Milliseconds cap{250};
  double scale = 1;  // above 0: a paused loop does not ask its policy
};

// What one frame is to run.
struct FramePlan {
  std::int64_t steps = 0;
  // Game time in each step. None means one tick.
  std::optional<Milliseconds> step_length = {};
  // Game time that passed, and that will never be simulated.
  Milliseconds dropped{0};
};

// A policy keeps no state. What carries over from frame to frame is in the accumulator, which snapshots hold.
class LoopPolicy {
 public:
  virtual ~LoopPolicy() = default;

  virtual std::string_view name() const = 0;
  virtual FramePlan plan(const FrameTime& time, Accumulator& accumulator) const = 0;
  // Whether the accumulator's alpha says where to draw. If not, the last step is drawn as it is.
  virtual bool draws_between_ticks() const { return false; }
  // How long to sleep at the end of a frame whose updating and drawing took `work`.
  virtual Milliseconds rest(Milliseconds /*work*/, Milliseconds /*tick_length*/) const { return Milliseconds(0); }
};

// The built-in policy of that name: fixed-sleep, sleep-remainder, threshold, vsync, variable-step,
// clamped-variable-step, lockstep or accumulator. Throws std::invalid_argument for any other.
std::shared_ptr<const LoopPolicy> loop_policy(std::string_view name);
// All eight, in that order.
std::vector<std::shared_ptr<const LoopPolicy>> loop_policies();

}  // namespace tickcheck::reference
