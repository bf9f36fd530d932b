#include "checks/contact/tracker.hpp"

#include "checks/contact/surroundings.hpp"

namespace tickcheck {
namespace {

constexpr double no_overlap = 1e-7;  // px; rounding

// Many platformers keep a small downward speed while a body stands, so that it finds the floor again.
constexpr double ground_stick_speed = 60;  // px/s

// An engine that brakes by itself still lets a body move in the tick in which it is given this speed.
constexpr double brisk_speed = 240;  // px/s

double speed_within(const Intervals& velocity) { return length({velocity[0].largest(), velocity[1].largest()}); }

bool bounces_on(const Step& step, int axis) {
  return std::ranges::any_of(step.faces,
                             [&](const Face& face) { return face.axis == axis && face.restitution.high > 0; });
}

// A bounce toward another face may be followed by any number more within the tick.
bool may_rattle(const Step& step, int axis) {
  const auto has_face = [&](double sign) {
    return std::ranges::any_of(step.faces, [&](const Face& face) { return face.axis == axis && face.sign == sign; });
  };
  return bounces_on(step, axis) && has_face(1) && has_face(-1);
}

// Whether the tick shows that the face has not stopped the mover yet, though it may be within the tolerance of it.
bool was_in_flight_at(const Face& face, double slack) {
  const double closed = face.gap - face.gap_after;
  return closed > no_overlap ? closed >= face.approach.low - slack / 8 : closed < -slack / 8;
}

}  // namespace

std::optional<int> gravity_axis(const Scenario& scenario) {
  if ((scenario.gravity.x == 0) == (scenario.gravity.y == 0)) return std::nullopt;
  return scenario.gravity.x != 0 ? 0 : 1;
}

Tracker::Tracker(const Timeline& timeline, TrackerSettings settings)
    : timeline_(timeline),
      settings_(std::move(settings)),
      slack_(contact_slack(timeline)),
      motion_(timeline),
      steps_(timeline.movers()),
      beliefs_(timeline.movers()) {
  if (const std::optional<double> stated = timeline.engine().limits.max_fall_speed) {
    settings_.least_terminal_velocity = *stated;
  }
  for (int mover = 0; mover < timeline.movers(); ++mover) {
    const Vec2 velocity = body(mover).velocity;
    beliefs_[mover] = {.velocity = {Interval::of(velocity.x), Interval::of(velocity.y)}, .speed = length(velocity)};
  }
}

bool Tracker::advance() {
  if (!motion_.advance()) return false;
  // Each pass reads what the one before it found out about the other movers.
  for (int mover = 0; mover < timeline_.movers(); ++mover) begin_step(mover);
  for (const auto pass : {&Tracker::survey, &Tracker::weigh_faces, &Tracker::end_step}) {
    for (int mover = 0; mover < timeline_.movers(); ++mover) {
      if (steps_[mover].is_active) (this->*pass)(mover);
    }
  }
  return true;
}

std::optional<Vec2> Tracker::move_in(int tick, int actor) const {
  if (actor >= timeline_.movers()) return Vec2{};
  if (tick < 1 || tick > timeline_.ticks() || timeline_.state(tick, actor) == nullptr) return std::nullopt;
  const std::optional<Vec2> from = timeline_.start(tick, actor);
  return from ? std::optional(timeline_.state(tick, actor)->position - *from) : std::nullopt;
}

void Tracker::begin_step(int mover) {
  Step& step = steps_[mover];
  const Move& move = motion_.move(mover);
  step.faces.clear();
  step.corners.clear();
  step.movers_near = 0;
  step.deviation.reset();
  step.begins_inside = step.is_overlapping = false;
  step.seconds = timeline_.seconds(tick()) * body(mover).time_rate;
  step.is_active = move.survived && step.seconds > 0 && tick() < timeline_.actor(mover).lost;
  if (!step.is_active) return;
  step.is_placed = move.placed || tick() == 1;
  step.from = move.from;
  step.to = move.to;
  step.fall = body(mover).kind == Kind::Dynamic ? timeline_.scenario().gravity * step.seconds : Vec2{};
  take_inputs(mover);
  predict_free_flight(mover);
}

void Tracker::take_inputs(int mover) {
  Step& step = steps_[mover];
  Belief& belief = beliefs_[mover];
  step.has_input = false;
  bool is_set = false;
  for (const TimedInput& timed : timeline_.inputs(tick(), mover)) {
    const Input& input = *timed.input;
    step.has_input = true;
    for (const int axis : both_axes) {
      Interval& velocity = belief.velocity[axis];
      if (input.action == Action::Velocity) velocity = Interval::of(input.value[axis]);
      if (input.action == Action::Impulse) velocity = velocity + input.value[axis];
      if (input.action == Action::Teleport) velocity = velocity.hull(0);
    }
    is_set = is_set || input.action == Action::Velocity;
  }
  for (const int axis : both_axes) {
    // The bounce may add to the velocity that was set, or take its place.
    const Interval late = belief.late_bounce[axis];
    if (is_set && late.largest() > 0) belief.velocity[axis] = (belief.velocity[axis] + late).hull(late);
  }
  if (step.has_input) belief.speed = speed_within(belief.velocity);
  if (step.is_placed) belief.place = {Interval::of(step.from.x), Interval::of(step.from.y)};
  const bool may_be_capped_at_a_slant = timeline_.engine().limits.max_fall_speed && step.fall.x != 0 &&
                                        step.fall.y != 0 &&
                                        belief.speed + length(step.fall) > settings_.least_terminal_velocity;
  if (body(mover).ai || body(mover).one_way || may_be_capped_at_a_slant) forget(mover);
  step.velocity = belief.velocity;
}

// Adds what drag, the engine's own braking and a terminal velocity may leave of a velocity.
Interval Tracker::slowed(int mover, int axis, Interval velocity) const {
  const Step& step = steps_[mover];
  const Greeting& engine = timeline_.engine();
  const double slowest = std::abs(velocity.nearest_to(0));
  double kept = std::max(0.0, 1 - body(mover).drag * step.seconds);
  if (engine.damping) kept = slowest >= brisk_speed ? kept / 4 : 0;
  if (slowest <= engine.limits.min_speed.value_or(-1)) kept = 0;
  velocity = kept > 0 ? velocity.hull(velocity * kept) : velocity.hull(0);
  if (step.fall[axis] == 0) return velocity;
  const double down = std::copysign(1, step.fall[axis]);
  Interval fall = velocity * down;
  fall.low = std::min(fall.low, settings_.least_terminal_velocity);
  return fall * down;
}

void Tracker::predict_free_flight(int mover) {
  Step& step = steps_[mover];
  for (const int axis : both_axes) {
    // Gravity may be added before, during or after the move. An engine with a "grounded" flag leaves it out until the
    // tick after a jump.
    const Interval before = slowed(mover, axis, step.velocity[axis]);
    Interval after = slowed(mover, axis, step.velocity[axis] + step.fall[axis]);
    if (is_braked(mover)) after = after.hull(before + step.fall[axis]);
    if (tick() - beliefs_[mover].last_on_floor <= 1) after = after.hull(before);
    step.free_velocity[axis] = after;
    step.free_move[axis] = before.hull(after) * step.seconds;
  }
  // A move within rounding of the longest seen does not count as capped. But the range must reach down to the cap, or
  // the difference would add up over a long slide.
  const double rounding = slack_ / 8;
  step.least_share = least_share_of_move(mover, rounding);
  const double share = least_share_of_move(mover, step.least_share < 1 ? -rounding : 0);
  for (Interval& move : step.free_move) move = share > 0 ? move.hull(move * share) : move.hull(0);
}

double Tracker::least_share_of_move(int mover, double rounding) const {
  if (settings_.longest_moves.empty()) return 1;
  const Step& step = steps_[mover];
  double share = 1;
  for (const int axis : both_axes) {
    const double seen = settings_.longest_moves[mover][axis] + rounding;
    // Where the velocity is not known, the move shows whether a cap may have been reached, unless something stopped it.
    const bool goes_by_velocity = step.free_move[axis].is_bounded() || !beliefs_[mover].touched.empty();
    const double px = goes_by_velocity ? step.free_move[axis].largest() : 2 * std::abs(step.move()[axis]);
    const double least_cap = std::max(seen, body(mover).box.size[axis] / 2);
    if (px > least_cap) share = std::min(share, goes_by_velocity ? least_cap / px : 0);
  }
  return share;
}

void Tracker::survey(int mover) {
  Step& step = steps_[mover];
  Belief& belief = beliefs_[mover];
  if (body(mover).kind != Kind::Dynamic) return;
  // An engine need not part bodies that the scenario put into each other, nor keep them from going deeper.
  const bool is_strict = step.is_placed || belief.was_put_inside;
  find_surroundings(motion_, steps_, mover, is_strict ? no_overlap : slack_);
  belief.was_put_inside = is_strict && step.is_overlapping;
  step.is_overlapping = step.is_overlapping || body(mover).one_way;
}

void Tracker::weigh_faces(int mover) {
  Step& step = steps_[mover];
  Belief& belief = beliefs_[mover];
  for (Face& face : step.faces) {
    if (settings_.always_bounces) face.restitution = Interval::of(1);
    const Interval theirs = face.is_mover ? steps_[face.other].free_move[face.axis] : Interval{};
    const double snap = is_floor(mover, face) || (face.axis == 1 && face.sign > 0) ? timeline_.engine().step_height : 0;
    face.approach = (step.free_move[face.axis] - theirs) * face.sign;
    face.may_hit = face.is_mover || std::max(face.approach.high, 0.0) + snap + slack_ >= face.gap;
    face.is_new = face.gap > slack_ || step.is_placed || std::ranges::count(belief.touched, face.other) == 0;
    face.may_be_impact = face.is_new || std::ranges::count(belief.neared, face.other) > 0;
  }
  belief.touched.clear();
  belief.neared.clear();
  for (Face& face : step.faces) {
    if (may_rattle(step, face.axis) || step.movers_near > 0) face.may_hit = true;  // it may be pushed or carried there
    if (face.may_hit) belief.touched.push_back(face.other);
    if (face.may_hit && was_in_flight_at(face, slack_)) belief.neared.push_back(face.other);
    // Another face may stop either of the two first, and so may friction, or an impact that ends the tick.
    const auto may_come_first = [&](const Face& rival) {
      const bool may_end_tick = rival.may_be_impact && face.gap_after > no_overlap;
      if (rival.axis != face.axis) return rival.may_hit && (rival.friction.high > 0 || rival.is_mover || may_end_tick);
      if (&rival == &face) return false;
      return rival.is_mover || face.is_mover || (rival.sign == face.sign && rival.gap < face.gap - no_overlap);
    };
    const bool other_is_free = !face.is_mover || body(face.other).kind == Kind::Kinematic ||
                               (steps_[face.other].is_simple() && steps_[face.other].faces.size() == 1);
    face.surely_hits = step.is_simple() && other_is_free && face.approach.low > std::max(face.gap, 0.0) + slack_ &&
                       (face.gap <= no_overlap || std::ranges::none_of(step.faces, may_come_first));
  }
}

void Tracker::end_step(int mover) {
  const Step& step = steps_[mover];
  Belief& belief = beliefs_[mover];
  belief.speed += length(step.fall);
  if (step.is_simple()) {
    for (const int axis : both_axes) follow_axis(mover, axis);
    belief.speed =
        step.movers_near > 0 ? speed_within(belief.velocity) : std::min(belief.speed, speed_within(belief.velocity));
  } else if (step.movers_near == 0 && !step.is_overlapping) {
    follow_corner(mover);
  } else {
    forget(mover);
  }
  if (step.deviation) forget(mover);
  note_late_bounce(mover);
  const auto stands_on = [&](const Face& face) { return face.may_hit && is_floor(mover, face); };
  if (!step.is_simple() || std::ranges::any_of(step.faces, stands_on)) belief.last_on_floor = tick();
}

// An engine with speculative contacts arrives in one tick and bounces in the next, whatever velocity is set between.
void Tracker::note_late_bounce(int mover) {
  const Step& step = steps_[mover];
  Intervals& late = beliefs_[mover].late_bounce = {};
  for (const Face& face : step.faces) {
    if (face.restitution.high == 0 || face.gap_after > slack_ || face.approach.high <= 0) continue;
    late[face.axis] = late[face.axis].hull(-face.sign * face.restitution.high * face.approach.high / step.seconds);
  }
}

void Tracker::forget(int mover) {
  Belief& belief = beliefs_[mover];
  belief.velocity = belief.place = {Interval::anything(), Interval::anything()};
  belief.speed = Interval::anything().high;
}

// A corner may turn a body any way, but cannot speed it up.
void Tracker::follow_corner(int mover) {
  const Step& step = steps_[mover];
  Belief& belief = beliefs_[mover];
  const double climb = timeline_.engine().step_height * static_cast<double>(step.corners.size() + step.faces.size());
  const double longest = belief.speed * step.seconds + climb + slack_;
  for (const int axis : both_axes) {
    observe(mover, axis, Interval::around(step.from[axis], longest));
    belief.place[axis] = Interval::around(step.to[axis], slack_);
    belief.velocity[axis] = Interval::around(0, belief.speed);
  }
}

void Tracker::follow_axis(int mover, int axis) {
  const Step& step = steps_[mover];
  Belief& belief = beliefs_[mover];
  Interval move = step.free_move[axis];
  Interval velocity = step.free_velocity[axis];
  slide_along_faces(mover, axis, move, velocity);
  for (const Face& face : step.faces) {
    if (face.axis != axis || !face.is_mover) continue;
    velocity = after_meeting(mover, face, velocity.hull(step.velocity[axis]));
    move = velocity * (2 * step.seconds);  // it may be shoved along, and then take its own turn at its new speed
  }
  if (may_rattle(step, axis)) {
    velocity = Interval::around(0, step.movers_near > 0 ? Interval::anything().high : belief.speed);
    move = velocity * step.seconds;
  }
  Interval place = belief.place[axis] + move;
  for (const Face& face : step.faces) {
    if (face.axis == axis && face.may_hit && !face.is_mover) stop_at_wall(mover, face, place, velocity);
  }
  observe(mover, axis, place);

  // The move tells the velocity, unless something changed that on the way.
  const auto may_change_it = [&](const Face& face) {
    if (!face.may_hit) return false;
    if (face.axis == axis) return face.is_mover || face.restitution.high > 0;
    return face.may_be_impact || face.is_mover || face.friction.high > 0;
  };
  if (step.least_share == 1 && std::ranges::none_of(step.faces, may_change_it)) {
    const double error = 2 * slack_ / step.seconds + std::abs(step.fall[axis]);
    Interval seen = slowed(mover, axis, Interval::around(step.move()[axis] / step.seconds, error));
    if (step.may_hit_on(axis)) seen = seen.hull(velocity.is_bounded() ? velocity : Interval{});
    if (!step.may_hit_on(axis) || step.fall[axis] != 0) velocity = velocity.narrowed_to(seen);
  }
  belief.velocity[axis] = velocity;
}

void Tracker::slide_along_faces(int mover, int axis, Interval& move, Interval& velocity) const {
  for (const Face& face : steps_[mover].faces) {
    if (face.axis == axis || !face.may_hit) continue;
    // A swept engine may end the move at the time of impact, and slide from the next tick on.
    if (face.may_be_impact || face.restitution.high > 0 || face.is_mover) move = move.hull(0);
    if (face.friction.high > 0) {
      move = move.hull(0);
      velocity = velocity.hull(0);
    }
    // A platform may carry its rider with or without friction. The judge of riders takes that up.
    const bool may_carry = face.friction.high > 0 || is_floor(mover, face) || (face.axis == 1 && face.sign > 0);
    if (face.is_mover && may_carry) {
      const Step& carrier = steps_[face.other];
      const bool may_move = carrier.move()[axis] != 0 || carrier.free_move[axis].largest() > 0 || !carrier.is_simple();
      if (may_move) move = velocity = Interval::anything();
    }
  }
}

void Tracker::stop_at_wall(int mover, const Face& face, Interval& place, Interval& velocity) const {
  const Step& step = steps_[mover];
  const int axis = face.axis;
  const double fall = step.fall[axis] * face.sign;
  const bool may_be_sent_back = may_rattle(step, axis) || step.meets_mover_on(axis);
  const bool may_snap_to_it = timeline_.engine().step_height > 0 && fall >= 0;
  if (face.approach.high <= 0 && !may_be_sent_back && !may_snap_to_it) return;

  // From here on, positive is toward the face.
  const double plane = step.from[axis] * face.sign + face.gap;
  Interval at = place * face.sign;
  Interval toward = velocity * face.sign;

  const double impact = std::max(face.approach.high / step.seconds, 0.0) + std::abs(fall);
  const double rebound = face.restitution.high > 0 ? face.restitution.high * impact + std::abs(fall) : 0;
  at.low = std::min(at.low, plane - rebound * step.seconds - std::max(-fall, 0.0) * step.seconds);
  at.high = std::min(at.high + timeline_.engine().step_height, plane);
  at.low = std::min(at.low, at.high);
  toward = toward.hull(-rebound).hull(std::min(fall, 0.0));
  // A speculative contact leaves the speed that just closes the gap. With no gravity on this axis, an engine may also
  // keep the velocity as the player's intent.
  const double kept = (std::max(face.gap, 0.0) + slack_) / step.seconds + std::abs(fall) + ground_stick_speed;

  if (fall != 0 && !may_be_sent_back) toward.high = std::min(toward.high, kept);

  place = at * face.sign;
  velocity = toward * face.sign;
}

// Whatever the masses, and whichever body moves first, a push leaves a velocity between those of the two, or none.
Interval Tracker::after_meeting(int mover, const Face& face, Interval velocity) const {
  const Step& other = steps_[face.other];
  const bool has_third_party = !other.is_simple() || (other.faces.size() > 1 && bounces_on(other, face.axis));
  if (has_third_party || other.seconds != steps_[mover].seconds) return Interval::anything();
  velocity = velocity.hull(other.velocity[face.axis]).hull(other.free_velocity[face.axis]).hull(0);
  // Friction on a third face only takes speed away. A bounce can add the closing speed once more.
  return face.restitution.high > 0 ? velocity.grown(face.restitution.high * (velocity.high - velocity.low)) : velocity;
}

void Tracker::observe(int mover, int axis, Interval place) {
  Step& step = steps_[mover];
  const double right = place.nearest_to(step.to[axis]);
  const double off = step.to[axis] - right;
  if (std::abs(off) > std::max(slack_, step.deviation ? std::abs(step.deviation->px) : 0)) {
    step.deviation = Deviation{axis, off, right - step.from[axis]};
  }
  beliefs_[mover].place[axis] = place.narrowed_to(Interval::around(step.to[axis], slack_));
}

}  // namespace tickcheck
