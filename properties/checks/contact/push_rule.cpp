// A body that is steadily pushed moves at the velocity that it reports.
#include <fmt/core.h>

#include <utility>

#include "checks/contact/rules.hpp"

namespace tickcheck {
namespace {

// Long enough to average out an engine that shoves in some ticks and rests in others.
constexpr int steady_ticks = 8;

class PushRule final : public ContactRule {
 public:
  explicit PushRule(const Timeline& timeline) : pushes_(timeline.movers()) {
    for (int mover = 0; mover < timeline.movers(); ++mover)
      own_velocities_.push_back(timeline.actor(mover).body->velocity);
  }

  std::optional<Violation> watch(const Tracker& tracker, Judgement& judgement) override {
    for (int mover = 0; mover < tracker.timeline().movers(); ++mover) {
      note_own_velocity(tracker, mover);
      Push& push = pushes_[mover];
      const Face* face = pushed_by(tracker, mover);
      if (face == nullptr || face->other != push.pusher || drive_of(tracker, *face) != push.drive) push = {};
      if (face == nullptr) continue;
      const double reported = -(*tracker.timeline().state(tracker.tick(), mover)->velocity)[face->axis] * face->sign;
      const Interval all_reported = push.reported.hull(reported);
      if (push.pusher < 0 || all_reported.high - all_reported.low > all_reported.largest() / 1000) {
        push = {.pusher = face->other, .drive = drive_of(tracker, *face), .reported = Interval::of(reported)};
        continue;  // the move of this tick may be from before the velocity settled
      }
      push.reported = push.reported.hull(reported);
      push.px -= tracker.step(mover).move()[face->axis] * face->sign;
      if (++push.ticks < steady_ticks) continue;
      if (std::optional<Violation> found = measure(tracker, mover, *face, std::exchange(push, {}), judgement))
        return found;
    }
    return std::nullopt;
  }

 private:
  // Positive is away from the pusher.
  struct Push {
    int pusher = -1;
    double drive = 0;
    int ticks = 0;
    double px = 0;
    Interval reported{};
  };

  void note_own_velocity(const Tracker& tracker, int mover) {
    const Step& step = tracker.step(mover);
    if (!step.is_active || (step.movers_near > 0 && !step.has_input)) return;
    own_velocities_[mover] = tracker.timeline().state(tracker.tick(), mover)->velocity.value_or(Vec2{});
  }

  // The px by which the owner of the face surely means to come on in this tick.
  static double drive_of(const Tracker& tracker, const Face& face) {
    const Step& pusher = tracker.step(face.other);
    return -pusher.velocity[face.axis].nearest_to(0) * pusher.seconds * face.sign;
  }

  // The face of a mover that drives at this one, which nothing else steers or blocks.
  static const Face* pushed_by(const Tracker& tracker, int mover) {
    const Step& step = tracker.step(mover);
    if (!step.is_simple() || step.has_input || tracker.body(mover).ai || tracker.body(mover).time_rate != 1)
      return nullptr;
    const auto face = std::ranges::find(step.faces, true, &Face::is_mover);
    if (face == step.faces.end() || step.fall[face->axis] != 0 || face->restitution.high > 0) return nullptr;
    const auto is_in_the_way = [&](const Face& wall) { return !wall.is_mover && wall.axis == face->axis; };
    const double drive = tracker.body(face->other).time_rate == 1 ? drive_of(tracker, *face) : 0;
    const bool is_pushed =
        drive > 0 && face->gap <= drive + tracker.slack() && std::ranges::none_of(step.faces, is_in_the_way);
    return is_pushed && tracker.timeline().state(tracker.tick(), mover)->velocity ? &*face : nullptr;
  }

  std::optional<Violation> measure(const Tracker& tracker, int mover, const Face& face, const Push& push,
                                   Judgement& judgement) const {
    const Step& step = tracker.step(mover);
    const double seconds = steady_ticks * step.seconds;
    const double speed = push.px / seconds;
    const double reported = push.reported.high;
    // An engine may cap a move that is longer than half of either body.
    const double least_cap =
        std::min(tracker.body(mover).box.size[face.axis], tracker.body(face.other).box.size[face.axis]) / 2;
    if (speed < reported && reported * step.seconds > least_cap) return std::nullopt;
    // Many platformers let a moving solid shove an actor by position, and keep `velocity` for the actor's own motion.
    const double own = -own_velocities_[mover][face.axis] * face.sign;
    const bool keeps_its_own = push.reported.largest() == 0 || std::abs(reported - own) <= std::abs(own) / 1000;
    if (tracker.body(face.other).kind == Kind::Kinematic && keeps_its_own) return std::nullopt;
    note_judged(judgement, contact_situation::push);

    // A report may come after one more tick of friction and drag than the move did.
    double braking = tracker.body(mover).drag * step.seconds * std::abs(speed);
    for (const Face& floor : step.faces) braking += floor.friction.high * std::abs(step.fall[floor.axis]);
    if (tracker.timeline().engine().damping) braking = std::abs(speed);
    const double error = 0.1 * std::max(std::abs(speed), std::abs(reported)) + 2 * tracker.slack() / seconds +
                         tracker.timeline().engine().limits.min_speed.value_or(0);
    const double least = reported * std::max(0.0, 1 - tracker.body(mover).drag * step.seconds) - error;
    if (speed >= least && speed <= reported + braking + error) return std::nullopt;
    return contact_violation(
        tracker, "misreports-velocity",
        fmt::format(
            "body {} does not move at the velocity that it reports: pushed by {} for the {} ticks up to tick {}, it "
            "reports {:.4g} px/s and moves at {:.4g}",
            tracker.body(mover).id, name_of_actor(tracker.timeline(), face.other), steady_ticks, tracker.tick(),
            reported + 0.0, speed + 0.0),
        mover, face.other, (speed - reported) * seconds);
  }

  std::vector<Push> pushes_;
  std::vector<Vec2> own_velocities_;  // as last reported in a tick with an input, or with no mover near
};

}  // namespace

std::unique_ptr<ContactRule> push_rule(const Timeline& timeline) { return std::make_unique<PushRule>(timeline); }

}  // namespace tickcheck
