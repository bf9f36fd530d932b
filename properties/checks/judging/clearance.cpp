// The part of Motion that asks what lies in the way of a move.
#include "checks/judging/motion.hpp"
#include "checks/judging/route.hpp"

namespace tickcheck {
namespace {

// Whether the move starts on or by a face of the obstacle, and ends well clear of it.
bool takes_off(Vec2 from, Vec2 to, const Rect& obstacle, double slack, Vec2 clearance) {
  return std::ranges::any_of(both_axes, [&](int axis) {
    // Of two faces that are closer together than the slack, it is on the nearer one only.
    const double depth = std::min(slack, (obstacle.high[axis] - obstacle.low[axis]) / 4);
    const bool backward = from[axis] <= obstacle.low[axis] + depth && to[axis] < from[axis] - clearance[axis];
    const bool forward = from[axis] >= obstacle.high[axis] - depth && to[axis] > from[axis] + clearance[axis];
    const int across = 1 - axis;
    const bool off_the_corners =
        from[across] > obstacle.low[across] + slack && from[across] < obstacle.high[across] - slack;
    return off_the_corners && (backward || forward);
  });
}

}  // namespace

const RectIndex& Motion::swept_bounds() const {
  if (swept_bounds_) return *swept_bounds_;
  std::vector<RectIndex::Entry> entries;
  entries.reserve(active_.size());
  for (const int mover : active_) {
    const Rect corners = moves_[mover].range.joined(moves_[mover].approach).grown(sag(mover));
    entries.push_back({corners.swept_by(timeline_.actor(mover).size()), mover});
  }
  return swept_bounds_.emplace(std::move(entries));
}

// All that the body's box may touch. A character also reaches for a floor that it can snap down to.
Rect Motion::area_of_path(int mover, Vec2 from, Vec2 to) const {
  Rect corners = Rect::spanning(from, to);
  const double step = timeline_.engine().step_height;
  const Vec2 gravity = timeline_.scenario().gravity;
  corners.high = corners.high + Vec2{gravity.x > 0 ? step : 0, step};
  corners.low = corners.low - Vec2{gravity.x < 0 ? step : 0, gravity.y < 0 ? step : 0};
  return corners.swept_by(timeline_.actor(mover).size()).grown(sag(mover)).grown(timeline_.slack());
}

// For a wall that touches the area of the path. A one-way platform lets pass a body whose feet are under its top.
bool Motion::may_meet_wall(int mover, Vec2 from, Vec2 to, int wall) const {
  const Body& body = *timeline_.actor(wall).body;
  if (!may_block(*timeline_.actor(mover).body, body)) return false;
  if (!body.one_way) return true;
  const double step = timeline_.engine().step_height;
  const double top = body.box.position.y - timeline_.actor(mover).size().y + timeline_.slack();
  const double dip = sag(mover).y;
  // A mover that is one-way itself has a solid top, which an engine may stop at the platform's underside.
  const double underside = body.box.position.y + body.box.size.y - timeline_.slack();
  if (timeline_.actor(mover).body->one_way && std::max(from.y, to.y) + dip >= underside) return true;
  const bool rises_through = step == 0 && from.y > top && to.y < from.y - 4 * dip;
  return !rises_through && std::min(from.y, to.y) - dip <= top + step;
}

std::vector<int> Motion::walls_in_the_way(int mover, Vec2 from, Vec2 to) const {
  std::vector<int> walls;
  timeline_.for_each_static(tick_, area_of_path(mover, from, to), [&](int wall) {
    if (may_meet_wall(mover, from, to, wall)) walls.push_back(wall);
  });
  return walls;
}

// Whether the other is a moving one-way platform, and the mover's feet stay under its top whichever moves first.
bool Motion::passes_one_way_mover(int mover, Vec2 from, Vec2 to, int other) const {
  const Actor& actor = timeline_.actor(mover);
  const Body& platform = *timeline_.actor(other).body;
  if (!platform.one_way || platform.kind != Kind::Kinematic || actor.body->one_way) return false;
  const double highest_feet = std::min(from.y, to.y) - sag(mover).y + actor.size().y;
  return highest_feet > moves_[other].range.high.y + 2 * timeline_.slack() + timeline_.engine().step_height;
}

// An engine may move the bodies together, or one at a time in any order. So the mover may meet another wherever that
// one has been in this tick.
bool Motion::is_clear_of_movers(int mover, Vec2 from, Vec2 to) const {
  const Body& body = *timeline_.actor(mover).body;
  const Rect area = area_of_path(mover, from, to);
  return !any_mover_near(area, [&](int other) {
    const Actor& actor = timeline_.actor(other);
    if (other == mover || !may_block(body, *actor.body) || passes_one_way_mover(mover, from, to, other)) return false;
    const Rect corner_area = area.minkowski_difference(actor.size()).grown(timeline_.slack());
    return moves_[other].range.joined(moves_[other].approach).grown(sag(other)).touches(corner_area);
  });
}

bool Motion::is_clear(int mover, Vec2 from, Vec2 to) const {
  return walls_in_the_way(mover, from, to).empty() && is_clear_of_movers(mover, from, to);
}

bool Motion::is_clear_but_for_takeoff(int mover, Vec2 from, Vec2 to) const {
  const Actor& actor = timeline_.actor(mover);
  const double slack = timeline_.slack();
  const Vec2 clearance = sag(mover) * 8 + Vec2{1, 1} * (4 * slack + timeline_.engine().step_height);
  const auto is_left_behind = [&](int wall) {
    const Body& body = *timeline_.actor(wall).body;
    const bool grips = body.friction > 0 || actor.body->friction > 0;
    // Friction may still act along the face in the tick of the jump, but a jump straight off it has nothing to lose.
    const bool is_straight = from.x == to.x || from.y == to.y;
    return (!grips || is_straight) &&
           takes_off(from, to, Rect::of(body.box).minkowski_difference(actor.size()), slack, clearance);
  };
  return std::ranges::all_of(walls_in_the_way(mover, from, to), is_left_behind) && is_clear_of_movers(mover, from, to);
}

bool Motion::ran_at_something(int mover) const {
  const Move& move = moves_[mover];
  const Actor& actor = timeline_.actor(mover);
  if (!move.active || !timeline_.has_moved(tick_, mover)) return false;
  const Rect path = Rect::spanning(move.from, move.aim).swept_by(actor.size());
  bool ran = false;
  timeline_.for_each_static(tick_, path, [&](int wall) {
    const Body& body = *timeline_.actor(wall).body;
    ran = ran || (may_block(*actor.body, body) &&
                  segment_enters(move.from, move.aim, Rect::of(body.box).minkowski_difference(actor.size())));
  });
  if (ran || move.neighbours == 0) return ran;
  broadphase_.for_each_touching(path, [&](int other) {
    const Body& body = *timeline_.actor(other).body;
    const bool must_meet = timeline_.engine().has(Feature::Pairs) || body.kind != actor.body->kind;
    if (other == mover || !must_meet || !may_meet(*actor.body, body)) return;
    const Rect obstacle = Rect{{}, body.box.size}.minkowski_difference(actor.size());
    ran = ran || segment_enters(move.from - moves_[other].from, move.aim - moves_[other].aim, obstacle);
  });
  return ran;
}

bool has_encounter(const Timeline& timeline) {
  for (Motion motion(timeline); motion.advance();) {
    if (std::ranges::any_of(motion.active(), [&](int mover) { return motion.ran_at_something(mover); })) return true;
  }
  return false;
}

}  // namespace tickcheck
