#include "checks/tunneling/pair.hpp"

#include <fmt/core.h>

namespace tickcheck {
namespace {

bool any_wall_overlaps(const Motion& motion, int mover, const Rect& corner_area) {
  const Timeline& timeline = motion.timeline();
  const Body& body = *timeline.actor(mover).body;
  bool found = false;
  timeline.for_each_static(motion.tick(), corner_area.swept_by(body.box.size), [&](int index) {
    const Body& wall = *timeline.actor(index).body;
    found = found ||
            (may_block(body, wall) && Rect::of(wall.box).minkowski_difference(body.box.size).overlaps(corner_area));
  });
  return found;
}

bool begins_in_wall(const Motion& motion, int mover) {
  return any_wall_overlaps(motion, mover, {motion.move(mover).from, motion.move(mover).from});
}

// When a wall keeps a body from giving way, the kinematic body that pushes it goes on through it.
bool may_be_crushed(const Motion& motion, int mover, int crusher) {
  const Vec2 shove = motion.move(crusher).to - motion.move(crusher).from;
  const Rect span = motion.move(mover).span();
  const double slack = motion.timeline().slack();
  const Vec2 skin{shove.x == 0 ? 0 : 2 * slack, shove.y == 0 ? 0 : 2 * slack};
  return any_wall_overlaps(motion, mover, span.joined({span.low + shove, span.high + shove}).grown(skin));
}

// A teleport that has not been made yet leaves the body somewhere else altogether, which is input-latency's to find.
bool went_where_put(const Motion& motion, int mover) {
  const Move& move = motion.move(mover);
  const Greeting& engine = motion.timeline().engine();
  const bool is_driven = move.neighbours > 0 || motion.timeline().actor(mover).body->ai;
  return !move.placed || is_driven ||
         length(move.to - move.from) <= 2 * (length(move.aim - move.from) + engine.tolerance + engine.step_height);
}

bool has_known_ends(const Motion& motion, int mover) {
  return motion.move(mover).survived && motion.tick() < motion.timeline().actor(mover).lost &&
         went_where_put(motion, mover);
}

}  // namespace

PairMove pair_move(const Motion& motion, int mover, int other) {
  const Timeline& timeline = motion.timeline();
  const Box& box = timeline.actor(other).body->box;
  const bool moves = other < timeline.movers();
  return {.mover = mover,
          .other = other,
          .from = motion.move(mover).from - (moves ? motion.move(other).from : box.position),
          .to = motion.move(mover).to - (moves ? motion.move(other).to : box.position),
          .solid = Rect{{}, box.size}.minkowski_difference(timeline.actor(mover).size())};
}

// Either may move first, so any two places on their paths may coincide. If they meet no third, only walls can have
// turned them aside.
Rect relative_window(const Motion& motion, const PairMove& pair) {
  const Timeline& timeline = motion.timeline();
  if (pair.other >= timeline.movers()) {
    const Vec2 place = timeline.actor(pair.other).body->box.position;
    return motion.window(pair.mover).minus({place, place});
  }
  const auto meets_one = [&](int mover) {
    return motion.move(mover).neighbours == 1 || !timeline.actor(mover).is_dynamic();
  };
  if (!meets_one(pair.mover) || !meets_one(pair.other))
    return motion.window(pair.mover).minus(motion.window(pair.other));
  return motion.window_between_walls(pair.mover).minus(motion.window_between_walls(pair.other));
}

// Engines differ on whether anything stops a dynamic one-way body.
bool is_solid_mover(const Motion& motion, int mover) {
  const Body& body = *motion.timeline().actor(mover).body;
  return body.kind == Kind::Dynamic && !body.sensor && !body.one_way && has_known_ends(motion, mover);
}

bool was_placed(const Timeline& timeline, int tick, int index) {
  return tick == timeline.actor(index).born || (index < timeline.movers() && timeline.placement(tick, index));
}

bool began_overlapping(const Motion& motion, int mover, int other) {
  const Timeline& timeline = motion.timeline();
  // A body at rest would otherwise be followed back to its landing in every tick.
  constexpr int most_ticks_back = 64;
  for (int tick = motion.tick(); tick >= 1; --tick) {
    const std::optional<Vec2> ours = timeline.start(tick, mover);
    const std::optional<Vec2> theirs = timeline.start(tick, other);
    if (!ours || !theirs) return true;
    const double depth = overlap_depth({*ours, timeline.actor(mover).size()}, {*theirs, timeline.actor(other).size()});
    if (depth <= 0) return false;
    if (depth > timeline.slack() || was_placed(timeline, tick, mover) || was_placed(timeline, tick, other)) return true;
    if (motion.tick() - tick > most_ticks_back) return false;
  }
  return true;
}

bool must_keep_apart(const Motion& motion, int mover, int other) {
  const Timeline& timeline = motion.timeline();
  if (!may_block(*timeline.actor(mover).body, *timeline.actor(other).body)) return false;
  if (!is_solid_mover(motion, mover) || begins_in_wall(motion, mover)) return false;
  if (timeline.actor(other).is_dynamic()) {
    // A kinematic body may crush the one into the other.
    return timeline.engine().has(Feature::Pairs) && motion.move(mover).kinematics == 0 &&
           is_solid_mover(motion, other) && !begins_in_wall(motion, other);
  }
  // A third mover may keep the body from giving way, as a wall does.
  return has_known_ends(motion, other) && motion.move(mover).neighbours == 1 && !may_be_crushed(motion, mover, other);
}

bool is_run_into(const Motion& motion, const PairMove& pair) {
  if (pair.other >= motion.timeline().movers()) return false;
  const auto pace = [&](int mover) {
    const Move& move = motion.move(mover);
    return std::pair(length(move.aim - move.from), length(move.to - move.from));
  };
  return pace(pair.other) > pace(pair.mover);
}

PairMove turned_round(const PairMove& pair) {
  return {.mover = pair.other,
          .other = pair.mover,
          .from = pair.from * -1,
          .to = pair.to * -1,
          .solid = {pair.solid.high * -1, pair.solid.low * -1}};
}

Overshoot overshoot(const PairMove& pair, double slack) {
  Overshoot worst;
  for (const int axis : both_axes) {
    const bool forward = pair.from[axis] <= pair.solid.low[axis] + slack;
    const bool backward = pair.from[axis] >= pair.solid.high[axis] - slack;
    const double px = forward    ? pair.to[axis] - pair.solid.low[axis]
                      : backward ? pair.solid.high[axis] - pair.to[axis]
                                 : 0;
    if (px > worst.px) worst = {axis, px};
  }
  return worst;
}

Violation pair_violation(const Motion& motion, const PairMove& pair, const char* kind, double px,
                         const std::string& what) {
  const BodyId id = motion.timeline().actor(pair.mover).id();
  return {.kind = kind,
          .message = fmt::format("body {} {}", id, what),
          .tick = motion.tick(),
          .ids = {id, motion.timeline().actor(pair.other).id()},
          .size = px,
          .unit = "px"};
}

}  // namespace tickcheck
