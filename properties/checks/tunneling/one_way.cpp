#include "checks/tunneling/one_way.hpp"

#include <fmt/core.h>

namespace tickcheck {
namespace {

// Feet within the tolerance of the top may be resting on it, or may never have cleared it: see how they got there.
bool came_from_above(const Motion& motion, const PairMove& pair) {
  const Timeline& timeline = motion.timeline();
  const double slack = timeline.slack();
  const double top = pair.solid.low.y;
  bool later_was_above = false;
  for (int tick = motion.tick(); tick >= 1; --tick) {
    const std::optional<Vec2> ours = timeline.start(tick, pair.mover);
    const std::optional<Vec2> theirs = timeline.start(tick, pair.other);
    if (!ours || !theirs) return false;
    const Vec2 place = *ours - *theirs;
    const bool is_over = place.x > pair.solid.low.x + slack && place.x < pair.solid.high.x - slack;
    // It walked on from a floor beside the platform.
    if (!is_over) return later_was_above && place.y <= top;
    if (place.y > top + slack) return false;
    if (place.y < top - slack) return true;
    later_was_above = place.y <= top;
    if (was_placed(timeline, tick, pair.mover) || was_placed(timeline, tick, pair.other)) break;
  }
  return later_was_above;
}

bool stays_over(const Motion& motion, const PairMove& pair) {
  const Rect window = relative_window(motion, pair).grown(2 * motion.timeline().slack());
  return window.low.x > pair.solid.low.x && window.high.x < pair.solid.high.x;
}

}  // namespace

bool may_land_on(const Motion& motion, const PairMove& pair) {
  const Move& move = motion.move(pair.mover);
  const double top = pair.solid.low.y;
  const double slack = motion.timeline().slack();
  const bool reaches_top = pair.to.y + std::max(move.aim.y - move.to.y, 0.0) >= top - slack;
  return pair.from.y <= top + slack && reaches_top && stays_over(motion, pair);
}

std::optional<Violation> falls_through_platform(const Motion& motion, const PairMove& pair) {
  const double below = pair.to.y - pair.solid.low.y;
  if (below <= motion.timeline().slack() || !came_from_above(motion, pair)) return std::nullopt;
  const bool moves = pair.other < motion.timeline().movers();
  const bool pushed = !moves && motion.may_be_pushed(pair.mover);
  return pair_violation(motion, pair,
                        moves    ? "crossed-moving-one-way"
                        : pushed ? "crossed-one-way-in-a-crowd"
                                 : "crossed-one-way",
                        below,
                        fmt::format("fell {:.4g} px through the top of one-way platform {} in tick {}", below,
                                    motion.timeline().actor(pair.other).id(), motion.tick()));
}

}  // namespace tickcheck
