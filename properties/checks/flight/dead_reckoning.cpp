#include "checks/flight/dead_reckoning.hpp"

#include <fmt/core.h>
#include <cmath>
#include <utility>

#include "checks/flight/ballistics.hpp"
#include "support/phrases.hpp"

namespace tickcheck {
namespace {

Rect exactly(Vec2 value) { return {value, value}; }

bool steers(const Input& input) { return input.action == Action::Velocity || input.action == Action::Impulse; }

Rect after_input(const Input& input, const Rect& velocity) {
  if (input.action == Action::Velocity) return exactly(input.value);
  return input.action == Action::Impulse ? Rect{velocity.low + input.value, velocity.high + input.value} : velocity;
}

class FlightFollower {
 public:
  FlightFollower(const Timeline& timeline, int mover, const SpeedCaps* caps)
      : timeline_(timeline), mover_(mover), body_(*timeline.actor(mover).body), velocity_(exactly(body_.velocity)) {
    if (caps != nullptr) caps_ = *caps;
  }

  std::optional<Stray> follow(const Motion& motion, FlightsSeen& seen) {
    const int tick = motion.tick();
    const Move& move = motion.move(mover_);
    if (body_.ai || !move.survived || tick >= timeline_.actor(mover_).lost) return std::nullopt;
    // The move itself shows that no cap is lower than it.
    std::optional<SpeedCaps> caps = caps_;
    if (caps) caps->add(move.to - move.from, timeline_.seconds(tick) * body_.time_rate);
    const Ballistics forces(timeline_, tick, mover_, caps ? &*caps : nullptr);
    may_drift_ = may_drift_ || move.ejected || move.parted;
    if (!velocity_ && !timeline_.inputs(tick, mover_).empty()) velocity_ = steady_velocity(tick);
    const std::optional<Rect> before = velocity_;
    const std::optional<Rect> if_stopped = after_inputs(tick, true);
    velocity_ = after_inputs(tick, false);
    const bool stood_when_put = std::exchange(stood_when_put_, false);
    const bool is_judged = velocity_ && !may_drift_ && !may_be_slowed(tick) &&
                           meets_nothing(motion, forces.moves(velocity_->joined(*if_stopped)));
    if (!is_judged) {
      after_collision_ = true;
      velocity_ = learn_velocity(motion, forces, caps);
      return std::nullopt;
    }
    if (move.placed) settle_teleport(move, forces, *if_stopped);
    const double error = error_of(move, forces.moves(*velocity_));
    note_what_is_seen(motion, before, error, seen);
    if (error > allowed(move)) return explain(motion, forces, before, stood_when_put);
    velocity_ = forces.velocity_after(*velocity_);
    // An integrator may start in any way, and an engine may leave gravity out while the body is on the ground.
    const bool takes_off = !motion.is_clear(mover_, move.from, move.to);
    if (takes_off || tick == std::max(timeline_.actor(mover_).born, 1))
      velocity_ = velocity_->grown(absolute(forces.fall()));
    seen.jump = seen.jump || (takes_off && is_steered(tick));
    return std::nullopt;
  }

 private:
  // Each end of a move may be off by the tolerance, and a velocity may be kept in a float.
  double allowed(const Move& move) const {
    const double px = std::max(2 * timeline_.slack(), timeline_.engine().limits.grid.value_or(0));
    return px + 1e-4 * largest_part(move.to - move.from);
  }

  static double error_of(const Move& move, const Rect& expected) { return -expected.depth_of(move.to - move.from); }

  bool is_steered(int tick) const {
    return std::ranges::any_of(timeline_.inputs(tick, mover_),
                               [](const TimedInput& timed) { return steers(*timed.input); });
  }

  // Many a variable step slows the game down under 30 frames a second.
  bool may_be_slowed(int tick) const {
    return timeline_.engine().clock == ClockKind::Variable && timeline_.seconds(tick) > 1.0 / 30;
  }

  std::optional<Vec2> move_in(int tick) const {
    const BodyState* end = tick >= 1 ? timeline_.state(tick, mover_) : nullptr;
    const std::optional<Vec2> from = end != nullptr ? timeline_.start(tick, mover_) : std::nullopt;
    return from ? std::optional(end->position - *from) : std::nullopt;
  }

  // What a contact leaves of the velocity is the engine's choice. But a body that stands still or slides evenly has a
  // velocity between the one that it shows and the one that it reports.
  std::optional<Rect> steady_velocity(int tick) const {
    const std::optional<Vec2> last = move_in(tick - 1);
    if (!last) return std::nullopt;
    const std::optional<Vec2>& reported = timeline_.state(tick - 1, mover_)->velocity;
    const double seconds = timeline_.seconds(tick - 1) * body_.time_rate;
    const std::optional<Vec2> earlier = move_in(tick - 2);
    const bool is_steady = *last == Vec2{} || (earlier && largest_part(*last - *earlier) < 1e-6);
    if (!reported || seconds == 0 || !is_steady) return std::nullopt;
    return Rect::spanning(*reported, *last * (1 / seconds));
  }

  std::optional<Rect> after_inputs(int tick, bool teleport_stops) const {
    std::optional<Rect> velocity = velocity_;
    const Input* last = nullptr;
    for (const TimedInput& timed : timeline_.inputs(tick, mover_)) {
      const Input& input = *timed.input;
      // A loop may well keep presses in a queue of their own, in the order in which they came.
      if (last != nullptr && ((last->frame == 0) != (input.frame == 0) || last->frame > input.frame))
        return std::nullopt;
      last = &input;
      if (input.action == Action::Velocity) velocity = Rect{};
      if (!velocity) continue;
      const Rect steered = input.action == Action::Teleport && teleport_stops ? Rect{} : after_input(input, *velocity);
      // An impulse need not move a kinematic body.
      velocity = input.action == Action::Impulse && body_.kind == Kind::Kinematic ? velocity->joined(steered) : steered;
    }
    return velocity;
  }

  // Whether a teleport keeps the velocity is the engine's choice, and the move shows which it made.
  void settle_teleport(const Move& move, const Ballistics& forces, const Rect& if_stopped) {
    if (error_of(move, forces.moves(if_stopped)) > allowed(move)) return;
    stood_when_put_ = error_of(move, forces.moves(*velocity_)) > allowed(move);
    velocity_ = stood_when_put_ ? if_stopped : velocity_->joined(if_stopped);
  }

  bool meets_nothing(const Motion& motion, const Rect& expected) const {
    const Move& move = motion.move(mover_);
    const Rect all = expected.joined({});
    if (motion.is_clear(mover_, move.from + all.low, move.from + all.high)) return true;
    // Next to a wall, a body that was put there may be inside it by less than the tolerance, and be moved out.
    const auto clear = move.placed ? &Motion::is_clear : &Motion::is_clear_but_for_takeoff;
    const Vec2 corners[] = {
        expected.low, expected.high, {expected.low.x, expected.high.y}, {expected.high.x, expected.low.y}};
    return std::ranges::all_of(corners,
                               [&](Vec2 step) { return (motion.*clear)(mover_, move.from, move.from + step); });
  }

  // From a tick in which the body surely met nothing.
  std::optional<Rect> learn_velocity(const Motion& motion, const Ballistics& forces,
                                     const std::optional<SpeedCaps>& caps) {
    const Move& move = motion.move(mover_);
    const Rect path = move.range.joined(move.approach);
    if (forces.seconds() == 0 || move.placed || may_be_slowed(motion.tick()) ||
        !motion.is_clear(mover_, path.low, path.high)) {
      return std::nullopt;
    }
    const Rect shown = forces.velocity_after_move(move.to - move.from, allowed(move));
    const std::optional<Vec2>& reported = timeline_.state(motion.tick(), mover_)->velocity;
    if (reported && shown.depth_of(*reported) >= 0) may_drift_ = false;
    // A cap on the move leaves the velocity as it was, and only the trace's own word can tell how high that is.
    if (reported) return shown.joined(exactly(*reported));
    if (caps && caps->may_have_cut(move.to - move.from, forces.seconds())) return std::nullopt;
    return shown;
  }

  void note_what_is_seen(const Motion& motion, const std::optional<Rect>& before, double error,
                         FlightsSeen& seen) const {
    const int tick = motion.tick();
    const Move& move = motion.move(mover_);
    const double change = largest_part(velocity_->centre() - before.value_or(Rect{}).centre());
    if (is_steered(tick) && change * timeline_.seconds(tick) * body_.time_rate > allowed(move)) {
      seen.input = true;
      for (const TimedInput& timed : timeline_.inputs(tick, mover_)) {
        const int frame = timed.input->frame;
        seen.press = seen.press || (frame > 0 && timeline_.trace().frames[frame - 1].steps == 0);
      }
    }
    seen.placing = seen.placing || move.placed;
    seen.drag = seen.drag || (body_.drag > 0 && largest_part(move.to - move.from) > allowed(move));
    seen.margin = std::min(seen.margin, std::clamp(1 - error / allowed(move), 0.0, 1.0));
  }

  // Which input came early, late, twice, out of order or not at all, if that would give a velocity that fits.
  template <class Fits>
  std::optional<std::string> find_mistiming(int tick, const std::optional<Rect>& before, const Fits& fits) const {
    // Without the inputs, a body whose velocity was not known may well have stayed where it was.
    if (is_steered(tick) && fits(before.value_or(Rect{}))) return describe_absence(tick, tick);
    Rect with_all_to_come = *velocity_;
    for (int other = 1; other <= timeline_.ticks(); ++other) {
      for (const TimedInput& timed : timeline_.inputs(other, mover_)) {
        const Input& input = *timed.input;
        if (!steers(input)) continue;
        if (other > tick) with_all_to_come = after_input(input, with_all_to_come);
        if (other > tick && (fits(after_input(input, *velocity_)) || fits(with_all_to_come)))
          return fmt::format("the input of tick {} acted {} early", other, counted(other - tick, "tick"));
        if (other > tick) continue;
        if (input.action == Action::Impulse && fits(velocity_->minus(exactly(input.value))))
          return describe_absence(other, tick);
        if (other == tick && before && fits(after_input(input, *before))) return "only one of this tick's inputs acted";
        if (fits(after_input(input, *velocity_))) return fmt::format("the input of tick {} acted twice", other);
      }
    }
    Rect backwards = before.value_or(Rect{});
    const std::span<const TimedInput> inputs = timeline_.inputs(tick, mover_);
    std::for_each(inputs.rbegin(), inputs.rend(),
                  [&](const TimedInput& timed) { backwards = after_input(*timed.input, backwards); });
    if (is_steered(tick) && fits(backwards)) return "this tick's inputs acted in the wrong order";
    return std::nullopt;
  }

  // An input is late if a later move is nearer to the one that was due than to the one that was made.
  std::string describe_absence(int input_tick, int tick) const {
    const Vec2 made = move_in(tick).value_or(Vec2{});
    const Vec2 due = Ballistics(timeline_, tick, mover_, nullptr).moves(*velocity_).centre();
    int later = tick + 1;
    for (; later <= timeline_.ticks() && !is_steered(later); ++later) {
      const Vec2 fall =
          timeline_.scenario().gravity * (std::pow(timeline_.seconds(later) * body_.time_rate, 2) * (later - tick));
      const std::optional<Vec2> move = move_in(later);
      if (!move) break;
      if (length(*move - fall - due) < length(*move - fall - made))
        return fmt::format("the input of tick {} acted {} late", input_tick, counted(later - input_tick, "tick"));
    }
    return fmt::format("the input of tick {} had not acted by the end of tick {}", input_tick, later - 1);
  }

  std::optional<Stray> explain(const Motion& motion, const Ballistics& forces, const std::optional<Rect>& before,
                               bool stood_when_put) {
    const int tick = motion.tick();
    const Move& move = motion.move(mover_);
    const Vec2 moved = move.to - move.from;
    const Rect expected = forces.moves(*velocity_);
    const Vec2 nearest = least(greatest(moved, expected.low), expected.high);
    const int axis = std::abs(moved.x - nearest.x) >= std::abs(moved.y - nearest.y) ? 0 : 1;
    Stray stray{.tick = tick,
                .mover = mover_,
                .placed = move.placed,
                .after_collision = after_collision_,
                .axis = axis,
                .moved = moved[axis],
                .expected = nearest[axis]};
    // With no caps: they would make nearly any velocity fit.
    const Ballistics plain(timeline_, tick, mover_, nullptr);
    const auto fits = [&](const Rect& velocity) { return error_of(move, plain.moves(velocity)) <= allowed(move); };
    const bool is_far_off = length(moved - nearest) > length(nearest) + allowed(move);
    if (std::optional<std::string> mistiming = find_mistiming(tick, before, fits)) {
      stray.mistiming = std::move(*mistiming);
      stray.cause = Stray::Cause::Input;
    } else if (stood_when_put || (move.placed && (is_far_off || fits({})))) {
      stray.cause = Stray::Cause::Placing;
    }
    velocity_.reset();
    if (stray.cause == Stray::Cause::Unknown && timeline_.engine().damping) return std::nullopt;
    return stray;
  }

  const Timeline& timeline_;
  int mover_;
  const Body& body_;
  std::optional<SpeedCaps> caps_;
  std::optional<Rect> velocity_;  // unknown from a collision until an input sets it or the trace shows it
  bool may_drift_ = false;        // depenetration may go on moving it, beside its velocity, for any time
  bool after_collision_ = false;
  bool stood_when_put_ = false;  // in the last tick, by a teleport that may have stopped it
};

Reckoning follow_all_flights(const Timeline& timeline, const std::vector<SpeedCaps>& caps) {
  std::vector<FlightFollower> followers;
  followers.reserve(timeline.movers());
  for (int mover = 0; mover < timeline.movers(); ++mover) {
    followers.emplace_back(timeline, mover, caps.empty() ? nullptr : &caps[mover]);
  }
  Reckoning reckoning;
  for (Motion motion(timeline); motion.advance();) {
    for (const int mover : motion.active()) {
      reckoning.stray = followers[mover].follow(motion, reckoning.seen);
      if (reckoning.stray) return reckoning;
    }
  }
  return reckoning;
}

}  // namespace

// Most runs need no cap to explain them, and measuring the caps takes a pass of its own.
Reckoning reckon_flights(const Timeline& timeline) {
  const Reckoning uncapped = follow_all_flights(timeline, {});
  return uncapped.stray ? follow_all_flights(timeline, measure_speed_caps(timeline)) : uncapped;
}

}  // namespace tickcheck
