// A rider that friction holds stays on its platform, which may be a kinematic body or a crate that is being pushed.
// The platform's motion is read from the trace. An engine may drag the rider along by Coulomb friction, or carry it and
// let friction act on what is left of its own velocity; both are allowed for.
#include <fmt/core.h>

#include "checks/contact/rules.hpp"

namespace tickcheck {
namespace {

class RiderRule final : public ContactRule {
 public:
  explicit RiderRule(const Timeline& timeline) : rides_(timeline.movers()) {}

  std::optional<Violation> watch(const Tracker& tracker, Judgement& judgement) override {
    for (int mover = 0; mover < tracker.timeline().movers(); ++mover) {
      if (std::optional<Violation> found = slips_off_edge(tracker, mover)) return found;
      std::optional<Ride>& ride = rides_[mover];
      const Face* face = platform_under(tracker, mover);
      if (face == nullptr || (ride && (ride->platform != face->other || tracker.step(mover).has_input))) ride.reset();
      if (face == nullptr) continue;
      if (!ride) ride = begin_ride(tracker, mover, *face);
      if (!ride) continue;
      if (std::optional<Violation> found = follow(tracker, mover, *face, *ride, judgement)) return found;
    }
    return std::nullopt;
  }

 private:
  // Along the platform, in px a tick.
  struct Ride {
    int platform = 0;
    Interval dragged{};  // the rider's velocity, if friction drags it
    Interval carried{};  // its velocity relative to the platform, if it is carried
    Interval place{};
    int ticks_in_touch = 0;
    bool has_landed = false;
  };

  // A corner may turn a body that runs into it. But one that stands still on a lift, clear of the edge, has no cause
  // to go sideways.
  static std::optional<Violation> slips_off_edge(const Tracker& tracker, int mover) {
    const Step& step = tracker.step(mover);
    const std::optional<int> down = gravity_axis(tracker.timeline().scenario());
    if (!down || !step.is_active || step.begins_inside || !step.faces.empty() || step.corners.size() != 1)
      return std::nullopt;
    const int lift = step.corners.front();
    const int along = 1 - *down;
    const Body& platform = tracker.body(lift);
    if (platform.kind != Kind::Kinematic || platform.one_way || step.free_move[along].largest() > 0)
      return std::nullopt;
    const Step& lifts = tracker.step(lift);
    if (!lifts.is_active || lifts.move()[along] != 0 || lifts.free_move[along].largest() > 0) return std::nullopt;

    const Rect solid = Rect::of({lifts.from, platform.box.size}).minkowski_difference(tracker.body(mover).box.size);
    const double top = step.fall[*down] > 0 ? solid.low[*down] : solid.high[*down];
    const double footing = std::min(step.from[along] - solid.low[along], solid.high[along] - step.from[along]);
    const double margin = tracker.slack() + tracker.timeline().engine().step_height;
    const double slip = std::abs(step.move()[along]);
    if (std::abs(step.from[*down] - top) > tracker.slack() || footing <= margin || slip <= margin) return std::nullopt;
    return contact_violation(
        tracker, "slips-off",
        fmt::format("body {} slips off {}: it stood still with {:.4g} px of it on the edge, and in tick {} it is put "
                    "{:.4g} px to the side",
                    tracker.body(mover).id, name_of_actor(tracker.timeline(), lift), footing, tracker.tick(), slip),
        mover, lift, slip);
  }

  // The one thing that the mover is near, if that is a rough platform which neither rises faster nor drops away.
  static const Face* platform_under(const Tracker& tracker, int mover) {
    const Step& step = tracker.step(mover);
    if (!step.is_simple() || step.faces.size() != 1 || tracker.is_braked(mover)) return nullptr;
    const Face& face = step.faces.front();
    if (!face.is_mover || face.friction.low == 0 || face.restitution.high > 0 || !tracker.is_floor(mover, face))
      return nullptr;
    const Step& platform = tracker.step(face.other);
    if (gravity_axis(tracker.timeline().scenario()) != face.axis || tracker.body(mover).time_rate != 1 ||
        platform.seconds != step.seconds || (platform.is_placed && tracker.tick() > 1)) {
      return nullptr;
    }
    const double jolt = std::abs(step.fall[face.axis]) * step.seconds / 8;
    for (const int other_tick : {tracker.tick() - 1, tracker.tick() + 1}) {
      const std::optional<Vec2> move = tracker.move_in(other_tick, face.other);
      if (other_tick > 0 && (!move || std::abs((*move - platform.move())[face.axis]) > jolt)) return nullptr;
    }
    return &face;
  }

  // Its moves in this tick and the two beside it, since the rider may move before the platform or after it.
  static Interval platform_pace(const Tracker& tracker, int rider, const Face& face) {
    Interval pace = Interval::of(tracker.step(face.other).move()[1 - face.axis]);
    for (const int tick : {tracker.tick() - 1, tracker.tick() + 1}) {
      pace = pace.hull(tracker.move_in(tick, face.other).value_or(Vec2{})[1 - face.axis]);
      // Friction goes by the platform's velocity, which is not its move when it is jammed or shoved.
      const BodyState* state = tracker.timeline().state(std::min(tick, tracker.tick()), face.other);
      if (state != nullptr && state->velocity)
        pace = pace.hull((*state->velocity)[1 - face.axis] * tracker.step(face.other).seconds);
    }
    const Body& platform = tracker.body(face.other);
    if (platform.kind == Kind::Kinematic) return pace;
    // A crate's own floor may brake it for a moment, between the push and its turn to drag the rider.
    const Step& step = tracker.step(face.other);
    if (!step.corners.empty()) return Interval::anything();
    // It may have dragged the rider at the speed that it was given, and then have been stopped.
    if (step.has_input || step.is_placed) pace = pace.hull(step.free_move[1 - face.axis]);
    double friction = 0;
    for (const Face& met : step.faces) {
      friction = std::max(friction, met.friction.high);
      // It may also have had its pusher's speed for a moment.
      if (met.is_mover && met.other != rider) pace = pace.hull(tracker.step(met.other).free_move[1 - face.axis]);
    }
    const double load = 2 * (1 + tracker.body(rider).mass / platform.mass);
    return pace.hull(pace.grown(friction * load * length(step.fall) * step.seconds).nearest_to(0));
  }

  static std::optional<Ride> begin_ride(const Tracker& tracker, int mover, const Face& face) {
    const Step& step = tracker.step(mover);
    const int along = 1 - face.axis;
    if (!step.velocity[along].is_bounded() || !step.velocity[face.axis].is_bounded()) return std::nullopt;
    const Interval own = step.velocity[along] * step.seconds;
    const bool is_in_the_air = face.gap > tracker.slack() + tracker.timeline().engine().step_height;
    return Ride{.platform = face.other,
                .dragged = own,
                // One that lands has its speed from the world. On the platform, a speed may be meant relative to it.
                .carried = is_in_the_air && !step.has_input ? Interval{} : own.hull(0),
                .place = Interval::around(step.from[along], tracker.slack())};
  }

  static Interval closer_to(Interval value, Interval goal, double by) {
    return {std::min(value.low + by, goal.low), std::max(value.high - by, goal.high)};
  }

  static std::optional<Violation> follow(const Tracker& tracker, int mover, const Face& face, Ride& ride,
                                         Judgement& judgement) {
    const Step& step = tracker.step(mover);
    const int along = 1 - face.axis;
    const double slack = tracker.slack();
    const double sag = std::abs(step.fall[face.axis]) * step.seconds;
    const std::string platform = name_of_actor(tracker.timeline(), face.other);
    if (ride.has_landed && face.gap_after > 2 * slack) {
      return contact_violation(
          tracker, "jitters",
          fmt::format(
              "body {} jitters on {}, which moves steadily: it had landed, and in tick {} it is {:.4g} px off it",
              tracker.body(mover).id, platform, tracker.tick(), face.gap_after),
          mover, face.other, face.gap_after);
    }
    ride.has_landed = ride.has_landed ||
                      (face.gap > 2 * slack + tracker.timeline().engine().step_height && face.gap_after <= slack / 2);
    ride.ticks_in_touch = face.gap <= slack && face.gap_after <= slack ? ride.ticks_in_touch + 1 : 0;

    // Within the tolerance of a sinking lift, a rider may still be falling after it.
    const double ticks_to_settle =
        2 + std::sqrt(4 * slack / sag) + 2 * std::abs(tracker.step(face.other).move()[face.axis]) / sag;
    const double grip = ride.ticks_in_touch > ticks_to_settle ? face.friction.low * sag / 2 : 0;
    const Interval pace = platform_pace(tracker, mover, face);
    const double min_speed = tracker.timeline().engine().limits.min_speed.value_or(-1);
    Interval move = ride.dragged.hull(pace + ride.carried);
    if (ride.ticks_in_touch <= 1 || face.friction.low * sag <= min_speed * step.seconds) move = move.hull(0);
    ride.dragged = closer_to(ride.dragged, pace, grip);
    ride.carried = closer_to(ride.carried, {}, grip);
    if (grip > 0 && pace.nearest_to(0) != 0) note_judged(judgement, contact_situation::ride);

    const Interval place = ride.place + move;
    const double off = step.to[along] - place.nearest_to(step.to[along]);
    ride.place = place.narrowed_to(Interval::around(step.to[along], slack));
    if (std::abs(off) <= slack) return std::nullopt;
    const double carried_by = tracker.step(face.other).move()[along];
    const bool lags = off * carried_by < 0;
    return contact_violation(
        tracker, lags ? "left-behind" : "gains-speed",
        fmt::format(
            "body {} {} {}, though friction should hold it: in tick {} it moved {:.4g} px and the platform {:.4g}",
            tracker.body(mover).id, lags ? "is left behind by" : "gains speed and runs ahead on", platform,
            tracker.tick(), step.move()[along], carried_by),
        mover, face.other, off);
  }

  std::vector<std::optional<Ride>> rides_;
};

}  // namespace

std::unique_ptr<ContactRule> rider_rule(const Timeline& timeline) { return std::make_unique<RiderRule>(timeline); }

}  // namespace tickcheck
