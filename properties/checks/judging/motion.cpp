// Bounding each move. clearance.cpp asks what lies in the way of one.
#include "checks/judging/motion.hpp"

#include <map>
#include <utility>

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

// Movers that may have met each other, directly or through others.
struct MoverIsland {
  double longest_travel = 0;
  Vec2 total_size;
  Vec2 axes_in_use;
  bool has_overlap = false;
  int kinematics = 0;

  // How far outside the span of its move a pushed body can have been. An elastic bounce off a heavy body can triple its
  // speed, but it must also come back, so twice the longest move covers that. Depenetration can move a body past all
  // the others. Nothing pushes along an axis on which nothing moves.
  Vec2 push_distance() const {
    return has_overlap ? total_size + Vec2{2, 2} * longest_travel : axes_in_use * (2 * longest_travel);
  }
};

}  // namespace

Motion::Motion(const Timeline& timeline, int ignored)
    : timeline_(timeline),
      ignored_(ignored),
      moves_(timeline.movers()),
      estimates_(timeline.movers()),
      island_parents_(timeline.movers()) {
  for (int mover = 0; mover < timeline.movers(); ++mover) {
    const Vec2 velocity = timeline.actor(mover).body->velocity;
    estimates_[mover] = {.speed = length(velocity), .velocity = velocity};
    active_.push_back(mover);
  }
}

bool Motion::advance() {
  if (tick_ == timeline_.ticks() || tick_ + 1 == timeline_.first_wall_move()) return false;
  for (const int mover : active_) {
    if (moves_[mover].survived) learn_from_last_tick(mover);
    moves_[mover] = {};
  }
  ++tick_;
  swept_bounds_.reset();
  find_active_movers();
  take_inputs();
  double top_speed = 0;
  for (const int mover : active_) top_speed = std::max(top_speed, estimates_[mover].speed);
  for (const int mover : active_) bound_move(mover, top_speed);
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
  estimate.is_guess = !reported;
  estimate.may_have_gained = !reported && (estimate.may_have_gained || may_be_pushed(mover));
}

// They come from the last tick and this tick's spawns, so that the dead and the unborn cost nothing.
void Motion::find_active_movers() {
  const std::size_t before = active_.size();
  const auto add = [&](int index) {
    if (index >= 0 && index < timeline_.movers()) active_.push_back(index);
  };
  if (tick_ > 1 && timeline_.trace().ticks[tick_ - 2].bodies.size() != before) {
    for (const BodyState& listed : timeline_.trace().ticks[tick_ - 2].bodies) add(timeline_.find(listed.id));
  }
  for (const TimedInput& timed : timeline_.inputs(tick_)) {
    if (timed.input->action == Action::Spawn) add(timed.actor);
  }
  if (active_.size() > before) {
    std::ranges::sort(active_);
    active_.erase(std::unique(active_.begin(), active_.end()), active_.end());
  }
  std::erase_if(active_, [&](int mover) { return !timeline_.start(tick_, mover); });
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
  Move& move = moves_[mover];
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
  move.from = *timeline_.start(tick_, mover);
  move.to = end != nullptr ? end->position : move.from;
  move.aim = move.from + estimate.velocity * seconds;
  move.travel = std::max(speed * seconds, length(move.to - move.from));
  if (!move.survived) {
    move.range = move.span().grown(move.travel);
  } else {
    move.range = body.kind == Kind::Dynamic ? around_ellipse(move.from, move.to, move.travel) : move.span();
  }
  allow_for_depenetration(mover);
  move.approach = with_steps(mover, bound_approach(mover));
  move.range = with_steps(mover, move.range);
  for (const int axis : both_axes) {
    if (body.ai || estimate.velocity[axis] != 0 || move.to[axis] != move.from[axis]) estimate.axes_in_use[axis] = 1;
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

// A body that did not end where it aimed may have gone some way there, and been knocked back faster than it came.
// Its own speed does not cover that path, so `range` need not hold the place of the hit.
Rect Motion::bound_approach(int mover) const {
  const Move& move = moves_[mover];
  const Actor& actor = timeline_.actor(mover);
  if (!move.survived || !actor.is_dynamic() || actor.body->sensor) return move.range;
  const Vec2 blur = sag(mover) * 4;
  const Rect start{move.from, move.from};
  if (!actor.body->ai && Rect{move.aim, move.aim}.grown(blur).depth_of(move.to) >= -timeline_.slack()) {
    return move.range;
  }
  if (estimates_[mover].is_guess || actor.body->ai) return move.range.joined(start.grown(move.travel));
  if (walls_in_the_way(mover, move.from, move.aim).empty()) {
    return move.range.joined(Rect::spanning(move.from, move.aim).grown(blur));
  }
  return move.range.joined(start.grown(absolute(move.aim - move.from) + blur));
}

// A character may rise by `step_height`, or be nudged that far aside, and from there again if it finds a stair.
Rect Motion::with_steps(int mover, Rect window) const {
  const double step = timeline_.engine().step_height;
  const Actor& actor = timeline_.actor(mover);
  if (step == 0 || !actor.is_dynamic() || actor.body->sensor) return window;
  constexpr int most_stairs = 16;
  const double slack = timeline_.slack();
  for (int stairs = 0; stairs < most_stairs; ++stairs) {
    const Rect within_a_step = window.grown(step + slack);
    Rect climbed = window;
    timeline_.for_each_static(tick_, within_a_step.swept_by(actor.size()), [&](int wall) {
      const Body& body = *timeline_.actor(wall).body;
      if (!may_block(*actor.body, body)) return;
      const Rect obstacle = Rect::of(body.box).minkowski_difference(actor.size());
      for (const int axis : both_axes) {
        if (obstacle.low[axis] >= within_a_step.low[axis]) {
          climbed.low[axis] = std::min(climbed.low[axis], obstacle.low[axis]);
        }
        if (obstacle.high[axis] <= within_a_step.high[axis]) {
          climbed.high[axis] = std::max(climbed.high[axis], obstacle.high[axis]);
        }
      }
    });
    if (climbed.low == window.low && climbed.high == window.high) break;
    window = climbed;
  }
  return window.grown(step);
}

// The candidate pairs of this tick. A body that may have been pushed can have gone further, and met others there, so
// this iterates to a fixed point. If none comes soon, every mover is taken to have met every other.
void Motion::find_neighbours() {
  if (active_.size() < 2) return;
  constexpr int most_rounds = 16;
  for (const int mover : active_) island_parents_[mover] = mover;
  for (int round = 0; round < most_rounds; ++round) {
    if (!count_neighbours()) return;
    allow_for_pushes();
  }
  for (const int mover : active_) {
    moves_[mover].neighbours = static_cast<int>(active_.size());
    island_parents_[mover] = active_.front();
  }
  allow_for_pushes();
}

// Tells whether any two islands were joined.
bool Motion::count_neighbours() {
  const auto swept_box = [&](int mover) {
    return moves_[mover].range.joined(moves_[mover].approach).swept_by(timeline_.actor(mover).size());
  };
  std::vector<RectIndex::Entry> entries;
  entries.reserve(active_.size());
  for (const int mover : active_) {
    if (mover != ignored_) entries.push_back({swept_box(mover), mover});
  }
  broadphase_ = RectIndex(std::move(entries));
  bool joined = false;
  for (const int mover : active_) {
    if (mover == ignored_) continue;
    Move& move = moves_[mover];
    const Body& body = *timeline_.actor(mover).body;
    move.neighbours = 0;
    broadphase_.for_each_touching(swept_box(mover).grown(2 * timeline_.slack()), [&](int other) {
      const Body& other_body = *timeline_.actor(other).body;
      if (other == mover || !may_meet(body, other_body)) return;
      ++move.neighbours;
      move.neighbour = other;
      const double depth = overlap_depth({move.from, body.box.size}, {moves_[other].from, other_body.box.size});
      move.parted = move.parted || depth > timeline_.slack();
      const int ours = island_of(mover);
      const int theirs = island_of(other);
      joined = joined || ours != theirs;
      island_parents_[theirs] = ours;
    });
  }
  return joined;
}

// Union-find, with path halving.
int Motion::island_of(int mover) {
  while (island_parents_[mover] != mover) mover = island_parents_[mover] = island_parents_[island_parents_[mover]];
  return mover;
}

void Motion::allow_for_pushes() {
  std::map<int, MoverIsland> islands;
  for (const int mover : active_) {
    if (moves_[mover].neighbours == 0) continue;
    MoverIsland& island = islands[island_of(mover)];
    island.longest_travel = std::max(island.longest_travel, moves_[mover].travel);
    island.total_size = island.total_size + timeline_.actor(mover).size();
    island.axes_in_use = greatest(island.axes_in_use, estimates_[mover].axes_in_use);
    island.has_overlap = island.has_overlap || moves_[mover].parted;
    island.kinematics += timeline_.actor(mover).is_dynamic() ? 0 : 1;
  }
  for (const int mover : active_) {
    if (!may_be_pushed(mover)) continue;
    const MoverIsland& island = islands[island_of(mover)];
    Move& move = moves_[mover];
    move.range = move.range.joined(with_steps(mover, move.span().grown(island.push_distance())));
    move.kinematics = island.kinematics;
    estimates_[mover].axes_in_use = island.axes_in_use;
  }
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
  return with_steps(mover, window).grown(sag(mover));
}

}  // namespace tickcheck
