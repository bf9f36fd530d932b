#include "checks/judging/motion.hpp"

#include <utility>

#include "checks/judging/route.hpp"

namespace tickcheck {
namespace {

// A path of a given length between two points stays in the ellipse that has them as its foci.
Rect around_ellipse(Vec2 from, Vec2 to, double path_length) {
  const Vec2 span = absolute(to - from);
  const auto half_width = [&](int axis) {
    const double across = span[1 - axis];
    return std::sqrt(std::max(path_length * path_length - across * across, 0.0)) / 2;
  };
  const Vec2 centre = (from + to) * 0.5;
  return Rect{centre, centre}.grown({half_width(0), half_width(1)}).joined(Rect::spanning(from, to));
}

bool may_meet(const Body& a, const Body& b) { return may_block(a, b) || may_block(b, a); }

// Whether the move starts on or by a face of the obstacle, and ends well clear of it.
bool takes_off(Vec2 from, Vec2 to, const Rect& obstacle, double slack, Vec2 clearance) {
  return std::ranges::any_of(both_axes, [&](int axis) {
    const bool backward = from[axis] <= obstacle.low[axis] + slack && to[axis] < from[axis] - clearance[axis];
    const bool forward = from[axis] >= obstacle.high[axis] - slack && to[axis] > from[axis] + clearance[axis];
    const int across = 1 - axis;
    const bool off_the_corners =
        from[across] > obstacle.low[across] + slack && from[across] < obstacle.high[across] - slack;
    return off_the_corners && (backward || forward);
  });
}

}  // namespace

Motion::Motion(const Timeline& timeline, int ignored)
    : timeline_(timeline), ignored_(ignored), moves_(timeline.movers()), estimates_(timeline.movers()) {
  for (int mover = 0; mover < timeline.movers(); ++mover) {
    const Vec2 velocity = timeline.actor(mover).body->velocity;
    estimates_[mover] = {.speed = length(velocity), .velocity = velocity};
  }
}

bool Motion::advance() {
  if (tick_ == timeline_.ticks() || tick_ + 1 == timeline_.first_wall_move()) return false;
  for (int mover = 0; mover < timeline_.movers(); ++mover) {
    if (moves_[mover].survived) learn_from_last_tick(mover);
  }
  ++tick_;
  swept_bounds_.reset();
  take_inputs();
  double top_speed = 0;
  for (const VelocityEstimate& estimate : estimates_) top_speed = std::max(top_speed, estimate.speed);
  for (int mover = 0; mover < timeline_.movers(); ++mover) bound_move(mover, top_speed);
  find_neighbours();
  return true;
}

// A velocity in the trace tells what a collision left. Without one, a body may have kept all the speed that it had.
void Motion::learn_from_last_tick(int mover) {
  const Move& last = moves_[mover];
  VelocityEstimate& estimate = estimates_[mover];
  const double seconds = timeline_.seconds(tick_) * timeline_.actor(mover).body->time_rate;
  const Vec2 seen = seconds > 0 ? (last.to - last.from) * (1 / seconds) : estimate.velocity;
  const std::optional<Vec2>& reported = timeline_.state(tick_, mover)->velocity;
  estimate.speed = std::max(reported ? length(*reported) : estimate.speed, length(seen));
  estimate.velocity = reported.value_or(seen);
  estimate.may_have_gained = !reported && (estimate.may_have_gained || may_be_pushed(mover));
}

void Motion::take_inputs() {
  for (const TimedInput& timed : timeline_.inputs(tick_)) {
    if (timed.actor >= timeline_.movers()) continue;
    VelocityEstimate& estimate = estimates_[timed.actor];
    const Vec2 value = timed.input->value;
    if (timed.input->action == Action::Velocity) {
      estimate.speed = std::max(estimate.speed, length(value));
      estimate.velocity = value;
    } else if (timed.input->action == Action::Impulse) {
      estimate.speed += length(value);
      estimate.velocity = estimate.velocity + value;
    }
  }
}

void Motion::bound_move(int mover, double top_speed) {
  Move& move = moves_[mover] = {};
  const std::optional<Vec2> from = timeline_.start(tick_, mover);
  if (!from) return;
  const Body& body = *timeline_.actor(mover).body;
  const BodyState* end = timeline_.state(tick_, mover);
  const double seconds = timeline_.seconds(tick_) * body.time_rate;
  const Vec2 fall = body.kind == Kind::Dynamic ? timeline_.scenario().gravity * seconds : Vec2{};
  VelocityEstimate& estimate = estimates_[mover];
  estimate.speed += length(fall);
  estimate.velocity = estimate.velocity + fall;
  const double speed =
      std::max(estimate.speed, estimate.may_have_gained ? 3 * top_speed : 0) + (body.ai ? body.ai->speed : 0);

  move.active = true;
  move.survived = end != nullptr;
  move.placed = timeline_.placement(tick_, mover).has_value();
  move.from = *from;
  move.to = end != nullptr ? end->position : *from;
  move.aim = *from + estimate.velocity * seconds;
  move.travel = std::max(speed * seconds, length(move.to - move.from));
  if (!move.survived) {
    move.range = move.span().grown(move.travel);
  } else {
    move.range = body.kind == Kind::Dynamic ? around_ellipse(move.from, move.to, move.travel) : move.span();
  }
  allow_for_depenetration(mover);
  for (const int axis : both_axes) {
    axis_in_use_[axis] =
        axis_in_use_[axis] || body.ai || estimate.velocity[axis] != 0 || move.to[axis] != move.from[axis];
  }
}

void Motion::allow_for_depenetration(int mover) {
  Move& move = moves_[mover];
  const Body& body = *timeline_.actor(mover).body;
  const Box box{move.from, body.box.size};
  timeline_.for_each_static(tick_, Rect::of(box), [&](int index) {
    const Body& wall = *timeline_.actor(index).body;
    if (wall.one_way || !may_block(body, wall) || overlap_depth(box, wall.box) <= timeline_.slack()) return;
    move.ejected = true;
    move.range = move.range.joined(Rect::of(wall.box).minkowski_difference(box.size).grown(move.travel));
  });
}

// The candidate pairs of this tick. A body that may have been pushed can have gone further, and met others there, so
// this iterates to a fixed point. If none comes soon, every mover is taken to have met every other.
void Motion::find_neighbours() {
  constexpr int most_rounds = 8;
  for (int round = 1; count_neighbours(); ++round) {
    const bool give_up = round == most_rounds;
    for (Move& move : moves_) move.neighbours = give_up && move.active ? timeline_.movers() : move.neighbours;
    const Vec2 push = push_distance();
    for (int mover = 0; mover < timeline_.movers(); ++mover) {
      Move& move = moves_[mover];
      if (may_be_pushed(mover)) move.range = move.range.joined(move.span().grown(push));
    }
    if (give_up) return;
  }
}

// Tells whether any body has gained a neighbour.
bool Motion::count_neighbours() {
  if (timeline_.movers() < 2) return false;
  const auto swept_box = [&](int mover) { return moves_[mover].range.swept_by(timeline_.actor(mover).size()); };
  const auto takes_part = [&](int mover) { return moves_[mover].active && mover != ignored_; };
  std::vector<RectIndex::Entry> entries;
  entries.reserve(moves_.size());
  for (int mover = 0; mover < timeline_.movers(); ++mover) {
    if (takes_part(mover)) entries.push_back({swept_box(mover), mover});
  }
  broadphase_ = RectIndex(std::move(entries));
  bool gained = false;
  overlapping_ = false;
  for (int mover = 0; mover < timeline_.movers(); ++mover) {
    if (!takes_part(mover)) continue;
    Move& move = moves_[mover];
    const Body& body = *timeline_.actor(mover).body;
    const int before = std::exchange(move.neighbours, 0);
    broadphase_.for_each_touching(swept_box(mover).grown(2 * timeline_.slack()), [&](int other) {
      const Body& other_body = *timeline_.actor(other).body;
      if (other == mover || !may_meet(body, other_body)) return;
      ++move.neighbours;
      move.neighbour = other;
      const double depth = overlap_depth({move.from, body.box.size}, {moves_[other].from, other_body.box.size});
      move.parted = move.parted || depth > timeline_.slack();
      overlapping_ = overlapping_ || move.parted;
    });
    gained = gained || (before == 0 && move.neighbours > 0);
  }
  return gained;
}

// How far outside the span of its move a pushed body can have been. An elastic bounce off a heavy body can triple its
// speed, but it must also come back, so twice the longest move covers that. Depenetration can move a body past all the
// others. Nothing pushes along an axis on which nothing moves.
Vec2 Motion::push_distance() const {
  double travel = 0;
  Vec2 sizes;
  for (int mover = 0; mover < timeline_.movers(); ++mover) {
    if (moves_[mover].neighbours == 0) continue;
    travel = std::max(travel, moves_[mover].travel);
    if (overlapping_) sizes = sizes + timeline_.actor(mover).size();
  }
  const auto along = [&](int axis) { return axis_in_use_[axis] || overlapping_ ? 2 * travel + sizes[axis] : 0; };
  return {along(0), along(1)};
}

// How far a parabola can stray from the box between its ends.
Vec2 Motion::sag(int mover) const {
  const double seconds = timeline_.seconds(tick_) * timeline_.actor(mover).body->time_rate;
  return absolute(timeline_.scenario().gravity) * (seconds * seconds / 4);
}

// To leave the span of its move and come back, a body must bounce off a face that lies outside the span and looks
// towards it. So the window goes no further than the furthest such face.
Rect Motion::window_between_walls(int mover) const {
  const Move& move = moves_[mover];
  if (!move.survived || move.ejected) return move.range;
  const Actor& actor = timeline_.actor(mover);
  const double slack = timeline_.slack();
  Rect window = move.span();
  timeline_.for_each_static(tick_, move.range.swept_by(actor.size()).grown(slack), [&](int wall) {
    const Body& body = *timeline_.actor(wall).body;
    if (!may_block(*actor.body, body)) return;
    const Rect obstacle = Rect::of(body.box).minkowski_difference(actor.size());
    for (const int axis : both_axes) {
      if (obstacle.low[axis] <= move.range.high[axis] + slack) {
        window.high[axis] = std::max(window.high[axis], std::min(obstacle.low[axis], move.range.high[axis]));
      }
      if (obstacle.high[axis] >= move.range.low[axis] - slack) {
        window.low[axis] = std::min(window.low[axis], std::max(obstacle.high[axis], move.range.low[axis]));
      }
    }
  });
  return window.grown(sag(mover));
}

// A body that follows another, and ends where the other began, has not met it. That shows in their relative motion,
// but only while the other flies freely. An engine may move the two together, or one at a time in the order of their
// ids.
bool Motion::keeps_distance(int mover, Vec2 from, Vec2 to, int other) const {
  const Move& theirs = moves_[other];
  const Actor& actor = timeline_.actor(other);
  const double slack = timeline_.slack();
  if (mover != ignored_ || !timeline_.engine().has(Feature::Pairs) || !actor.is_dynamic() || actor.body->ai)
    return false;
  const Rect free_ends = Rect{theirs.aim, theirs.aim}.grown(sag(other) * 4).grown(slack);
  const bool flies_freely =
      theirs.survived && !theirs.placed && theirs.neighbours == 0 && free_ends.depth_of(theirs.to) >= 0;
  bool near_wall = false;
  timeline_.for_each_static(tick_, theirs.range.swept_by(actor.size()).grown(sag(other)).grown(slack),
                            [&](int) { near_wall = true; });
  const Vec2 between_turns = timeline_.actor(mover).id() < actor.id() ? to - theirs.from : from - theirs.to;
  const Rect relative = Rect::spanning(from - theirs.from, to - theirs.to)
                            .joined({between_turns, between_turns})
                            .grown((sag(mover) + sag(other)) * 4)
                            .grown(3 * slack);
  return flies_freely && !near_wall && !relative.swept_by(timeline_.actor(mover).size()).touches({{}, actor.size()});
}

const RectIndex& Motion::swept_bounds() const {
  if (swept_bounds_) return *swept_bounds_;
  std::vector<RectIndex::Entry> entries;
  for (int mover = 0; mover < timeline_.movers(); ++mover) {
    if (moves_[mover].active)
      entries.push_back({moves_[mover].range.grown(sag(mover)).swept_by(timeline_.actor(mover).size()), mover});
  }
  return swept_bounds_.emplace(std::move(entries));
}

bool Motion::may_meet_mover(int mover, Vec2 from, Vec2 to, const Rect& area) const {
  const Body& body = *timeline_.actor(mover).body;
  return any_mover_near(area, [&](int other) {
    const Actor& actor = timeline_.actor(other);
    if (other == mover || !may_block(body, *actor.body)) return false;
    const Rect corner_area = area.minkowski_difference(actor.size()).grown(timeline_.slack());
    // Not its window: it may have been turned round by this very mover.
    return moves_[other].range.grown(sag(other)).touches(corner_area) && !keeps_distance(mover, from, to, other);
  });
}

bool Motion::is_clear_of(int mover, Vec2 from, Vec2 to, bool may_take_off) const {
  const Actor& actor = timeline_.actor(mover);
  const double slack = timeline_.slack();
  const Vec2 dip = sag(mover);
  const Rect area = Rect::spanning(from, to).swept_by(actor.size()).grown(dip).grown(slack);
  bool clear = true;
  timeline_.for_each_static(tick_, area, [&](int wall) {
    const Body& body = *timeline_.actor(wall).body;
    if (!may_block(*actor.body, body)) return;
    const Rect obstacle = Rect::of(body.box).minkowski_difference(actor.size());
    const bool rises = to.y < from.y - 4 * dip.y;
    const bool stays_under = std::min(from.y, to.y) - dip.y > obstacle.low.y + slack;
    if (body.one_way && from.y > obstacle.low.y + slack && (rises || stays_under)) return;
    const Vec2 clearance = dip * 8 + Vec2{4 * slack, 4 * slack};
    const bool grips = body.friction > 0 || actor.body->friction > 0;
    if (may_take_off && !grips && takes_off(from, to, obstacle, slack, clearance)) return;
    clear = false;
  });
  return clear && !may_meet_mover(mover, from, to, area);
}

bool Motion::is_clear(int mover, Vec2 from, Vec2 to) const { return is_clear_of(mover, from, to, false); }

bool Motion::is_clear_but_for_takeoff(int mover, Vec2 from, Vec2 to) const {
  return is_clear_of(mover, from, to, true);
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
    for (int mover = 0; mover < timeline.movers(); ++mover) {
      if (motion.ran_at_something(mover)) return true;
    }
  }
  return false;
}

}  // namespace tickcheck
