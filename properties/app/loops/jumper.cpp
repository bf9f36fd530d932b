#include "app/loops/jumper.hpp"

#include <algorithm>

namespace tickcheck {

Jumper::Jumper(double tick_hz)
    : world_({.tick_hz = tick_hz, .gravity = {0, jump_gravity}}),
      body_(world_.spawn({.box = {0, 0, 8, 8}, .velocity = {0, -jump_speed}})) {}

void Jumper::run(const reference::FramePlan& plan) {
  // Any step of a second ends the jump, and the world takes none over a minute.
  const reference::Milliseconds longest(1000);
  if (plan.step_length) {
    world_.step(std::chrono::round<std::chrono::nanoseconds>(std::min(*plan.step_length, longest)));
    return jump_again_if_peaked();
  }
  // With fixed steps every jump is like the first.
  for (std::int64_t step = 0; step < plan.steps && !heights_; ++step) {
    world_.step();
    jump_again_if_peaked();
  }
}

void Jumper::jump_again_if_peaked() {
  const reference::BodyState body = world_.body(body_);
  peak_ = std::max(peak_, -body.box.y);
  if (body.velocity.y < 0) return;
  const JumpHeights before = heights_.value_or(JumpHeights{peak_, peak_});
  heights_ = {std::min(before.lowest, peak_), std::max(before.highest, peak_)};
  peak_ = 0;
  world_.teleport(body_, {0, 0});
  world_.set_velocity(body_, {0, -jump_speed});
}

}  // namespace tickcheck
