#include "checks/tunneling/overlaps.hpp"

#include <fmt/core.h>

#include "checks/judging/route.hpp"

namespace tickcheck {
namespace {

bool is_wall(const Motion& motion, int index) { return index >= motion.timeline().movers(); }

// A body inside a wall has failed already, so its path is read plainly: the only question is which kind of fault it is.
Rect window_of_overlap(const Motion& motion, const PairMove& pair) {
  return is_wall(motion, pair.other) ? Rect::spanning(pair.from, pair.to) : relative_window(motion, pair);
}

bool is_still_judged(const Motion& motion, int mover, int other) {
  const Timeline& timeline = motion.timeline();
  if (was_placed(timeline, motion.tick(), mover) || was_placed(timeline, motion.tick(), other)) return false;
  if (!is_wall(motion, other)) return must_keep_apart(motion, mover, other);
  return is_solid_mover(motion, mover) && timeline.surely_stands(motion.tick(), other);
}

Violation came_out_beyond(const Motion& motion, const PairMove& whole, int first_tick) {
  const bool wall = is_wall(motion, whole.other);
  return pair_violation(
      motion, whole, wall ? "sank-through-wall" : "sank-through-body", overshoot(whole, motion.timeline().slack()).px,
      fmt::format("sank into {} {} in tick {}, and came out on its other side in tick {}", wall ? "wall" : "body",
                  motion.timeline().actor(whole.other).id(), first_tick, motion.tick()));
}

}  // namespace

void OverlapFollower::add(const Motion& motion, const PairMove& pair) {
  overlaps_.push_back({pair, window_of_overlap(motion, pair), motion.tick(), is_run_into(motion, pair)});
}

std::optional<Violation> OverlapFollower::follow(const Motion& motion) {
  const double slack = motion.timeline().slack();
  std::vector<Overlap> lasting;
  for (Overlap overlap : overlaps_) {
    PairMove& whole = overlap.whole;
    if (!is_still_judged(motion, whole.mover, whole.other)) continue;
    const PairMove latest = pair_move(motion, whole.mover, whole.other);
    whole.to = latest.to;
    overlap.window = overlap.window.joined(window_of_overlap(motion, latest));
    const Rect core = whole.solid.grown(-slack);
    if (core.depth_of(whole.to) > 0) {
      lasting.push_back(overlap);
    } else if (!route_exists(whole.from, whole.to, overlap.window.grown(slack), {&core, 1})) {
      return came_out_beyond(motion, overlap.was_run_into ? turned_round(whole) : whole, overlap.first_tick);
    }
  }
  overlaps_ = std::move(lasting);
  return std::nullopt;
}

}  // namespace tickcheck
