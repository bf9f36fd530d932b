#include "checks/judging/animation.hpp"

#include <fmt/core.h>

namespace tickcheck {
namespace {

// Ticks in a row with one state.
struct StateSpan {
  int first = 0;
  int animation_changes = 0;  // after its first tick
  int last_change = 0;
  bool kept_animation = false;  // it began with the animation that the span before it ended with
};

std::vector<StateSpan> state_spans(const Timeline& timeline, int mover) {
  std::vector<StateSpan> spans;
  const BodyState* before = nullptr;
  for (const int tick : timeline.listed_ticks(mover)) {
    const BodyState* now = timeline.state(tick, mover);
    if (now == nullptr || now->state.empty() || now->animation.empty()) {
      now = nullptr;
    } else if (before == nullptr || before->state != now->state) {
      spans.push_back({.first = tick, .kept_animation = before != nullptr && before->animation == now->animation});
    } else if (before->animation != now->animation) {
      ++spans.back().animation_changes;
      spans.back().last_change = tick;
    }
    before = now;
  }
  return spans;
}

}  // namespace

Judgement judge_animation(const Timeline& timeline, int mover) {
  const std::vector<StateSpan> spans = state_spans(timeline, mover);
  // An animation that changes again and again within one state goes by something else, such as its own frames.
  if (std::ranges::any_of(spans, [](const StateSpan& span) { return span.animation_changes > 1; })) return {};
  Judgement judgement{.exercised = spans.size() > 1};
  for (const StateSpan& span : spans) {
    if (!span.kept_animation || span.animation_changes == 0) continue;
    const BodyState& state = *timeline.state(span.first, mover);
    judgement.violation = {
        .kind = "animation-lags",
        .message =
            fmt::format("the state of body {} became `{}` in tick {}, but its animation stayed `{}` until tick {}",
                        state.id, state.state, span.first, state.animation, span.last_change),
        .tick = span.first,
        .ids = {state.id},
        .size = static_cast<double>(span.last_change - span.first),
        .unit = "steps"};
    break;
  }
  return judgement;
}

}  // namespace tickcheck
