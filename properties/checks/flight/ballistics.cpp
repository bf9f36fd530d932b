#include "checks/flight/ballistics.hpp"

namespace tickcheck {
namespace {

Vec2 unit_along_gravity(Vec2 gravity) { return gravity == Vec2{} ? Vec2{0, 1} : gravity * (1 / length(gravity)); }

// The length of the vector, for a direction of zero.
double extent_along(Vec2 vector, Vec2 direction) {
  return direction == Vec2{} ? length(vector) : vector.x * direction.x + vector.y * direction.y;
}

// The rectangle, and what a cap would leave of each corner. A cap may scale the whole velocity, or cut off one part.
Rect joined_with_capped(const Rect& velocities, Vec2 direction, double cap) {
  Rect widened = velocities;
  for (const double x : {velocities.low.x, velocities.high.x}) {
    for (const double y : {velocities.low.y, velocities.high.y}) {
      const Vec2 corner{x, y};
      const double speed = extent_along(corner, direction);
      if (speed <= cap) continue;
      widened = widened.joined(Rect::spanning(corner * (cap / speed), corner - direction * (speed - cap)));
    }
  }
  return widened;
}

Rect scaled_between(const Rect& rect, double least_factor, double most_factor) {
  return Rect{rect.low * least_factor, rect.high * least_factor}.joined(
      {rect.low * most_factor, rect.high * most_factor});
}

// The Minkowski sum with the span of a and b.
Rect plus_any(const Rect& rect, Vec2 a, Vec2 b) { return {rect.low + least(a, b), rect.high + greatest(a, b)}; }

}  // namespace

SpeedCaps::SpeedCaps(Vec2 gravity, double slack)
    : records_{{{{0, 0}}, {{1, 0}}, {{-1, 0}}, {{0, 1}}, {{0, -1}}, {unit_along_gravity(gravity)}}}, slack_(slack) {}

void SpeedCaps::add(Vec2 moved, double seconds) {
  for (Record& record : records_) {
    const double px = extent_along(moved, record.direction);
    if (px <= slack_ || seconds <= 0) continue;
    record.px = std::max(record.px, px);
    record.speed = std::max(record.speed, px / seconds);
  }
}

// With steps of varying length, a cap on the move and one on the speed differ.
double SpeedCaps::lowest_cap(const Record& record, double seconds) const {
  return std::max(std::min(record.speed, record.px / seconds) - 2 * slack_ / seconds, 0.0);
}

bool SpeedCaps::may_have_cut(Vec2 moved, double seconds) const {
  return std::ranges::any_of(records_, [&](const Record& record) {
    return record.px > 0 && extent_along(moved, record.direction) >= lowest_cap(record, seconds) * seconds;
  });
}

Rect SpeedCaps::widen(Rect velocities, double seconds) const {
  for (const Record& record : records_) {
    if (record.px > 0 && seconds > 0)
      velocities = joined_with_capped(velocities, record.direction, lowest_cap(record, seconds));
  }
  return velocities;
}

std::vector<SpeedCaps> measure_speed_caps(const Timeline& timeline) {
  std::vector<SpeedCaps> caps(timeline.movers(), SpeedCaps(timeline.scenario().gravity, timeline.slack()));
  for (Motion motion(timeline); motion.advance();) {
    for (const int mover : motion.active()) {
      const Move& move = motion.move(mover);
      if (move.placed || move.ejected || motion.may_be_pushed(mover)) continue;
      // A step up or a snap down adds to a move, and no cap holds it back.
      if (timeline.engine().step_height > 0 && !motion.is_clear(mover, move.range.low, move.range.high)) continue;
      caps[mover].add(move.to - move.from, timeline.seconds(motion.tick()) * timeline.actor(mover).body->time_rate);
    }
  }
  return caps;
}

// Explicit Euler takes the most for drag and implicit Euler the least. The exact decay lies between them.
Ballistics::Ballistics(const Timeline& timeline, int tick, int mover, const SpeedCaps* caps)
    : engine_(timeline.engine()),
      caps_(caps),
      seconds_(timeline.seconds(tick) * timeline.actor(mover).body->time_rate),
      down_(unit_along_gravity(timeline.scenario().gravity)) {
  const Actor& actor = timeline.actor(mover);
  const double drag = actor.body->drag * seconds_;
  least_kept_ = engine_.damping ? 0 : std::max(1 - drag, 0.0);
  // Whether drag slows a kinematic body is the engine's choice.
  if (!actor.is_dynamic()) return;
  most_kept_ = 1 / (1 + drag);
  fall_ = timeline.scenario().gravity * seconds_;
}

Rect Ballistics::with_limits(Rect velocities) const {
  const Limits& limits = engine_.limits;
  if (limits.max_fall_speed) velocities = joined_with_capped(velocities, down_, *limits.max_fall_speed);
  if (caps_ != nullptr) velocities = caps_->widen(velocities, seconds_);
  for (const int axis : both_axes) {
    const double stop = limits.min_speed.value_or(0);
    if (velocities.low[axis] < stop) velocities.low[axis] = std::min(velocities.low[axis], 0.0);
    if (velocities.high[axis] > -stop) velocities.high[axis] = std::max(velocities.high[axis], 0.0);
  }
  return velocities;
}

Rect Ballistics::velocity_after(const Rect& before) const {
  return with_limits(
      plus_any(scaled_between(with_limits(before), least_kept_, most_kept_), fall_ * least_kept_, fall_));
}

// Gravity and drag may each act after the move, during it or before it. Some engines add gravity both before and
// during.
Rect Ballistics::moves(const Rect& before) const {
  const Rect speeds =
      plus_any(with_limits(scaled_between(before, least_kept_, 1)), {}, fall_ * 1.5).joined(velocity_after(before));
  return {speeds.low * seconds_, speeds.high * seconds_};
}

Rect Ballistics::velocity_after_move(Vec2 moved, double error) const {
  const Rect during = Rect{moved, moved}.grown(error);
  const Rect speeds{during.low * (1 / seconds_), during.high * (1 / seconds_)};
  return with_limits(plus_any(scaled_between(speeds, least_kept_, 1), fall_ * -0.5, fall_));
}

}  // namespace tickcheck
