#include "checks/judging/animation.hpp"

#include <fmt/core.h>

namespace tickcheck {
namespace {

// Ticks in a row with one state.
struct Stretch {
  int first = 0;
  int animation_changes = 0;  // after its first tick
  int last_change = 0;
  bool kept_animation = false;  // it began with the animation that the stretch before it ended with
};

std::vector<Stretch> stretches_of(const Timeline& timeline, int mover) {
  std::vector<Stretch> stretches;
  const BodyState* before = nullptr;
  for (int tick = 1; tick <= timeline.ticks(); ++tick) {
    const BodyState* now = timeline.state(tick, mover);
    if (now == nullptr || now->state.empty() || now->animation.empty()) {
      now = nullptr;
    } else if (before == nullptr || before->state != now->state) {
      stretches.push_back({.first = tick, .kept_animation = before != nullptr && before->animation == now->animation});
    } else if (before->animation != now->animation) {
      ++stretches.back().animation_changes;
      stretches.back().last_change = tick;
    }
    before = now;
  }
  return stretches;
}

}  // namespace

Judgement judge_animation(const Timeline& timeline, int mover) {
  const std::vector<Stretch> stretches = stretches_of(timeline, mover);
  // An animation that changes again and again within one state goes by something else, such as its own frames.
  if (std::ranges::any_of(stretches, [](const Stretch& stretch) { return stretch.animation_changes > 1; })) return {};
  Judgement judgement{.exercised = stretches.size() > 1};
  for (const Stretch& stretch : stretches) {
    if (!stretch.kept_animation || stretch.animation_changes == 0) continue;
    const BodyState& state = *timeline.state(stretch.first, mover);
    judgement.violation = {
        .kind = "animation-lags",
        .message =
            fmt::format("the state of body {} became `{}` in tick {}, but its animation stayed `{}` until tick {}",
                        state.id, state.state, stretch.first, state.animation, stretch.last_change),
        .tick = stretch.first,
        .ids = {state.id},
        .size = static_cast<double>(stretch.last_change - stretch.first),
        .unit = "steps"};
    break;
  }
  return judgement;
}

}  // namespace tickcheck
