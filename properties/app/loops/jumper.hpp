// A body that jumps again each time it peaks, to show what a policy's steps do to a game's physics.
#pragma once

#include <cstdint>
#include <optional>

#include "app/loops/comparison.hpp"
#include "tickcheck/reference/loop_policy.hpp"
#include "tickcheck/reference/world.hpp"

namespace tickcheck {

class Jumper {
 public:
  explicit Jumper(double tick_hz);

  void run(const reference::FramePlan& plan);
  const std::optional<JumpHeights>& heights() const { return heights_; }

 private:
  void jump_again_if_peaked();

  reference::World world_;
  reference::BodyId body_;
  double peak_ = 0;
  std::optional<JumpHeights> heights_;
};

}  // namespace tickcheck
