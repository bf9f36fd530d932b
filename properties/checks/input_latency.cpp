#include <fmt/core.h>

#include <utility>

#include "checks/builtin.hpp"
#include "checks/judging/animation.hpp"
#include "checks/judging/motion.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

struct LongestMove {
  Vec2 on_axis;
  double length = 0;
};

LongestMove longest_free_move(const Timeline& timeline, int mover) {
  LongestMove longest;
  for (Motion motion(timeline); motion.advance();) {
    const Move& move = motion.move(mover);
    if (!move.survived || move.placed || move.ejected || motion.may_be_pushed(mover)) continue;
    longest = {greatest(longest.on_axis, absolute(move.to - move.from)),
               std::max(longest.length, length(move.to - move.from))};
  }
  return longest;
}

// Dead reckoning. Follows one mover's velocity from its inputs alone, while it meets nothing, and compares each tick's
// move with it. Gravity may act before the move, after it, or anywhere between.
class InputFollower {
 public:
  InputFollower(const Timeline& timeline, int mover)
      : timeline_(timeline), mover_(mover), body_(*timeline.actor(mover).body), velocity_(body_.velocity) {
    Vec2 velocity = body_.velocity;
    for (int tick = 1; tick <= timeline.ticks(); ++tick) {
      for (const TimedInput& timed : timeline.inputs(tick, mover)) {
        has_inputs_ = true;
        const Vec2 before = std::exchange(velocity, velocity_after(*timed.input, velocity));
        const double effect = largest_part(velocity - before) * seconds(tick);
        if (effect > 0) least_effect_ = least_effect_ == 0 ? effect : std::min(least_effect_, effect);
      }
    }
  }

  bool has_inputs() const { return has_inputs_; }

  void judge_tick(const Motion& motion, Judgement& judgement) {
    const int tick = motion.tick();
    const Move& move = motion.move(mover_);
    judgement.violation = judge_presence(tick, judgement.exercised);
    was_inside_solid_ = was_inside_solid_ || move.ejected || move.parted;
    if (judgement.violation || !move.survived || was_inside_solid_) return;
    if (is_kicked_from_rest(tick)) {
      velocity_ = {};
      known_ = true;
    }
    const Vec2 before = velocity_;
    take_inputs(tick);
    const Vec2 fall = body_.kind == Kind::Dynamic ? timeline_.scenario().gravity * seconds(tick) : Vec2{};
    const Rect expected = Rect::spanning(velocity_ * seconds(tick), (velocity_ + fall) * seconds(tick));
    known_ = known_ && follows_inputs_alone(tick, fall) && meets_nothing(motion, expected);
    may_have_collided_ = may_have_collided_ || !known_;
    if (!known_) return;
    const double allowed =
        std::max(2 * timeline_.slack(), timeline_.engine().limits.grid.value_or(0)) + least_effect_ / 4;
    const double error = -expected.depth_of(move.to - move.from);
    if (move.placed && error > allowed && rests_where_placed(move, fall * seconds(tick), allowed)) {
      known_ = false;  // whether a spawn moves at once, and a teleport keeps the velocity, is the engine's choice
      return;
    }
    if (error > allowed && may_be_capped(move.to - move.from, expected, allowed)) {
      known_ = false;
      return;
    }
    judgement.exercised =
        judgement.exercised || move.placed || largest_part(velocity_ - before) * seconds(tick) > allowed;
    judgement.margin = std::min(judgement.margin, std::clamp(1 - error / allowed, 0.0, 1.0));
    if (error > allowed) judgement.violation = wrong_move(tick, move, expected, error);
    velocity_ = velocity_ + fall;
  }

 private:
  static Vec2 velocity_after(const Input& input, Vec2 velocity) {
    if (input.action == Action::Velocity) return input.value;
    return input.action == Action::Impulse ? velocity + input.value : velocity;
  }

  double seconds(int tick) const { return timeline_.seconds(tick) * body_.time_rate; }

  Violation fault(const char* kind, int tick, std::string message) const {
    return {.kind = kind, .message = std::move(message), .tick = tick, .ids = {body_.id}};
  }

  std::optional<Violation> judge_presence(int tick, bool& exercised) const {
    const Actor& actor = timeline_.actor(mover_);
    const bool listed = timeline_.state(tick, mover_) != nullptr;
    if (listed && tick < actor.born) {
      return fault("spawn-mistimed", tick,
                   fmt::format("body {} is in the world after tick {}, before its spawn", body_.id, tick));
    }
    if (!listed && tick == actor.born && tick < actor.killed && tick < actor.lost && !body_.hp) {
      return fault("spawn-mistimed", tick,
                   fmt::format("body {} is spawned in tick {}, but is not there after it", body_.id, tick));
    }
    if (listed && tick == actor.killed) {
      return fault("kill-mistimed", tick,
                   fmt::format("body {} is killed in tick {}, but is still there after it", body_.id, tick));
    }
    exercised = exercised || (listed && tick == actor.born);
    return std::nullopt;
  }

  // What a collision left of the velocity is the engine's choice. But a body that stands still, and says so, has none.
  bool is_kicked_from_rest(int tick) const {
    const BodyState* last = timeline_.state(tick - 1, mover_);
    if (known_ || tick == 1 || last == nullptr || last->velocity != Vec2{}) return false;
    const auto kicks = [&](const TimedInput& timed) { return timed.input->action == Action::Impulse; };
    return seconds(tick - 1) > 0 && timeline_.start(tick - 1, mover_) == last->position &&
           std::ranges::any_of(timeline_.inputs(tick, mover_), kicks);
  }

  void take_inputs(int tick) {
    const Input* last = nullptr;
    bool in_doubt = false;
    for (const TimedInput& timed : timeline_.inputs(tick, mover_)) {
      const Input& input = *timed.input;
      // A loop may well keep presses in a queue of their own, in the order in which they came.
      const bool two_queues =
          last != nullptr && ((last->frame == 0) != (input.frame == 0) || last->frame > input.frame);
      in_doubt = in_doubt || two_queues || (input.action == Action::Impulse && body_.kind == Kind::Kinematic);
      known_ = known_ || input.action == Action::Velocity;
      velocity_ = velocity_after(input, velocity_);
      last = &input;
    }
    known_ = known_ && !in_doubt;
  }

  bool follows_inputs_alone(int tick, Vec2 fall) const {
    const double speed = std::min(length(velocity_), length(velocity_ + fall));
    const bool at_rest = speed == 0 && timeline_.scenario().gravity == Vec2{};
    const bool may_be_stopped = !at_rest && speed < timeline_.engine().limits.min_speed.value_or(0);
    // Many a variable step slows the game down under 30 frames a second, which is no fault of its inputs.
    const bool may_be_clamped = timeline_.engine().clock == ClockKind::Variable && timeline_.seconds(tick) > 1.0 / 30;
    return !body_.ai && body_.drag == 0 && !may_be_stopped && !may_be_clamped;
  }

  bool meets_nothing(const Motion& motion, const Rect& expected) const {
    const Vec2 from = motion.move(mover_).from;
    // Next to a wall, a body that was put there may be inside it by less than the tolerance, and be moved out.
    const auto clear = motion.move(mover_).placed ? &Motion::is_clear : &Motion::is_clear_but_for_takeoff;
    const Vec2 corners[] = {
        expected.low, expected.high, {expected.low.x, expected.high.y}, {expected.high.x, expected.low.y}};
    return std::ranges::all_of(corners, [&](Vec2 step) { return (motion.*clear)(mover_, from, from + step); });
  }

  // An engine may cap a body's speed, or its move, as a whole or on each axis. That shows as a move that falls short,
  // and that is as long as any that the body ever makes by itself.
  bool may_be_capped(Vec2 moved, const Rect& expected, double allowed) {
    if (!longest_) longest_ = longest_free_move(timeline_, mover_);
    if (expected.joined({}).depth_of(moved) < -allowed || moved == Vec2{}) return false;
    const auto is_longest_on = [&](int axis) {
      return std::abs(moved[axis]) > timeline_.slack() &&
             std::abs(moved[axis]) >= longest_->on_axis[axis] - 2 * timeline_.slack();
    };
    const auto is_explained_on = [&](int axis) {
      const bool as_expected =
          moved[axis] >= expected.low[axis] - allowed && moved[axis] <= expected.high[axis] + allowed;
      return as_expected || is_longest_on(axis);
    };
    // A cap on the whole keeps the direction.
    const Vec2 wanted = expected.centre();
    const double sideways = std::abs(moved.x * wanted.y - moved.y * wanted.x) / length(wanted);
    const bool is_longest =
        length(moved) >= longest_->length - 2 * timeline_.slack() || std::ranges::any_of(both_axes, is_longest_on);
    return std::ranges::all_of(both_axes, is_explained_on) ||
           (is_longest && sideways <= allowed + length(expected.size()));
  }

  static bool rests_where_placed(const Move& move, Vec2 drop, double allowed) {
    return Rect::spanning({}, drop).depth_of(move.to - move.from) >= -allowed;
  }

  Violation wrong_move(int tick, const Move& move, const Rect& expected, double error) const {
    const Vec2 moved = move.to - move.from;
    const Vec2 miss = absolute(moved - expected.centre()) - expected.size() * 0.5;
    const int axis = miss.x >= miss.y ? 0 : 1;
    Violation found = fault(
        move.placed ? "placement-mistimed" : "input-mistimed", tick,
        fmt::format("in tick {} the {} position of body {} changed by {:.4g} px{}, where its inputs make it "
                    "{:.4g} px: one came early, late, twice or not at all{}",
                    tick, axis == 0 ? 'x' : 'y', body_.id, moved[axis], move.placed ? " from where it was put" : "",
                    expected.centre()[axis], may_have_collided_ ? ", or an earlier collision still moves it" : ""));
    found.size = error;
    found.unit = "px";
    return found;
  }

  const Timeline& timeline_;
  int mover_;
  const Body& body_;
  Vec2 velocity_;
  bool known_ = true;              // false from a collision until an input sets the velocity, or kicks it from rest
  bool was_inside_solid_ = false;  // the push that got it out may take any time to fade
  bool may_have_collided_ = false;
  bool has_inputs_ = false;
  std::optional<LongestMove> longest_;  // worked out when first needed
  double least_effect_ = 0;             // px in a tick, of any one input; a far smaller error is not a mistimed input
};

class InputLatency final : public Property {
 public:
  std::string_view name() const override { return "input-latency"; }
  std::string_view summary() const override {
    return "an input shows in its own tick, exactly once, and animation follows state in the same tick";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Inputs, .frames_share = 0.6, .least_ticks = 4});
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline timeline(runs.front(), engine);
    Judgement judgement;
    std::vector<InputFollower> followers;
    for (int mover = 0; mover < timeline.movers(); ++mover) {
      const Judgement animation = judge_animation(timeline, mover);
      if (animation.violation) return animation;
      judgement.exercised = judgement.exercised || animation.exercised;
      const InputFollower follower(timeline, mover);
      if (follower.has_inputs() || timeline.actor(mover).born > 0) followers.push_back(follower);
    }
    for (Motion motion(timeline); !followers.empty() && motion.advance();) {
      for (InputFollower& follower : followers) {
        follower.judge_tick(motion, judgement);
        if (judgement.violation) return judgement;
      }
    }
    return judgement;
  }
};

}  // namespace

const Property& input_latency() {
  static const InputLatency property;
  return property;
}

}  // namespace tickcheck
