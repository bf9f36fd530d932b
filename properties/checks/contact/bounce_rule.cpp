// A body with restitution bounces. The rebound is measured in the second tick after the hit, since an engine with
// speculative contacts arrives in one tick and turns round in the next.
#include <fmt/core.h>

#include "checks/contact/rules.hpp"

namespace tickcheck {
namespace {

// Engines let slow hits die, so that bodies come to rest. The highest such threshold that we know of is 240 px/s.
constexpr double fast_hit_speed = 300;  // px/s
constexpr double least_share_of_rebound = 0.75;

class BounceRule final : public ContactRule {
 public:
  explicit BounceRule(const Timeline& timeline) : hits_(timeline.movers()) {}

  std::optional<Violation> watch(const Tracker& tracker, Judgement& judgement) override {
    for (int mover = 0; mover < tracker.timeline().movers(); ++mover) {
      std::optional<Hit>& hit = hits_[mover];
      if (hit && !is_left_alone(tracker, mover, hit->face)) hit.reset();
      if (hit && tracker.tick() == hit->tick + 2) {
        if (std::optional<Violation> found = measure(tracker, mover, *hit, judgement)) return found;
        hit.reset();
      }
      if (!hit) hit = fast_hit(tracker, mover);
    }
    return std::nullopt;
  }

 private:
  struct Hit {
    int tick = 0;
    Face face;
  };

  static std::optional<Hit> fast_hit(const Tracker& tracker, int mover) {
    const Step& step = tracker.step(mover);
    if (!step.is_simple() || tracker.is_braked(mover)) return std::nullopt;
    for (Face face : step.faces) {
      const double fast = fast_hit_speed + 3 * length(step.fall);
      if (!face.surely_hits || !face.is_new || face.approach.low < fast * step.seconds) continue;
      // An engine that moves one body at a time turns only that one round, so the other must be standing still.
      if (face.is_mover && tracker.step(face.other).free_move[face.axis].largest() > 0) continue;
      for (const Face& beside : step.faces) {
        if (beside.axis == face.axis) face.restitution = face.restitution.hull(beside.restitution);
      }
      if (face.restitution.low > 0 && meets_only(step, face)) return Hit{tracker.tick(), face};
    }
    return std::nullopt;
  }

  // Whether nothing but that face, or a wall that is level with it, can change the motion along its normal.
  static bool meets_only(const Step& step, const Face& hit) {
    return step.is_simple() && std::ranges::all_of(step.faces, [&](const Face& face) {
             if (face.other == hit.other || !face.may_hit) return true;
             if (face.is_mover || hit.is_mover) return false;
             return face.axis == hit.axis ? face.sign == hit.sign : face.friction.high == 0 && !face.may_be_impact;
           });
  }

  static bool is_left_alone(const Tracker& tracker, int mover, const Face& hit) {
    const Step& step = tracker.step(mover);
    if (step.has_input || !meets_only(step, hit)) return false;
    if (!hit.is_mover) return tracker.timeline().surely_stands(tracker.tick(), hit.other);
    const Step& other = tracker.step(hit.other);
    return !other.has_input && !tracker.is_braked(hit.other) && meets_only(other, {.other = mover, .is_mover = true});
  }

  static std::optional<Violation> measure(const Tracker& tracker, int mover, const Hit& hit, Judgement& judgement) {
    const Step& step = tracker.step(mover);
    const Face& face = hit.face;
    const double fall = step.fall[face.axis] * face.sign;
    const Limits& limits = tracker.timeline().engine().limits;
    double least = least_share_of_rebound * face.restitution.low * face.approach.low / step.seconds;  // px/s
    least *= std::min(step.least_share, face.is_mover ? tracker.step(face.other).least_share : 1);
    // If the engine caps the move of the one ahead, the one behind may keep up with it.
    const auto may_be_capped = [&](int body) {
      const double px = std::abs(tracker.step(body).move()[face.axis]) + tracker.slack();
      return tracker.step(body).least_share < 1 && px >= tracker.body(body).box.size[face.axis] / 2;
    };
    if (face.is_mover && (may_be_capped(mover) || may_be_capped(face.other))) return std::nullopt;
    if (fall < 0) least = std::min(least, limits.max_fall_speed.value_or(TrackerSettings{}.least_terminal_velocity));
    least -= 4 * std::max(fall, 0.0) + 2 * tracker.slack() / step.seconds;
    if (least <= limits.min_speed.value_or(0)) return std::nullopt;
    note_judged(judgement, contact_situation::bounce);
    const double parting = (tracker.move_in(tracker.tick(), face.other).value_or(Vec2{}) - step.move())[face.axis] *
                           face.sign / step.seconds;
    if (parting >= least) return std::nullopt;
    return contact_violation(
        tracker, "does-not-bounce",
        fmt::format("body {} does not bounce off {}: it hit at {:.4g} px/s in tick {}, with a restitution of {:.4g} or "
                    "more, and two ticks later they part at {:.4g} px/s",
                    tracker.body(mover).id, name_of_actor(tracker.timeline(), face.other),
                    face.approach.low / step.seconds, hit.tick, face.restitution.low, parting + 0.0),
        mover, face.other, (least - parting) * step.seconds);
  }

  std::vector<std::optional<Hit>> hits_;
};

}  // namespace

std::unique_ptr<ContactRule> bounce_rule(const Timeline& timeline) { return std::make_unique<BounceRule>(timeline); }

}  // namespace tickcheck
