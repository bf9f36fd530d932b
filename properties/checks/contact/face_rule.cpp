// A body that meets a face stops at it, keeps its motion along it, and gains no speed.
// The tracker finds where a body went wrong. This puts that in a game programmer's words.
#include <fmt/core.h>

#include "checks/contact/rules.hpp"

namespace tickcheck {
namespace {

class FaceRule final : public ContactRule {
 public:
  explicit FaceRule(const Timeline& timeline) : last_(timeline.movers()) {}

  std::optional<Violation> watch(const Tracker& tracker, Judgement& judgement) override {
    for (int mover = 0; mover < tracker.timeline().movers(); ++mover) {
      const Step& step = tracker.step(mover);
      if (!step.is_active) continue;
      remember_contacts(tracker, mover, judgement);
      if (!step.deviation || last_[mover].other < 0) continue;
      if (std::optional<Violation> found = explain(tracker, mover)) return found;
    }
    return std::nullopt;
  }

 private:
  struct LastContacts {
    int other = -1;  // the last actor that it may have touched
    std::array<std::optional<Face>, 2> faces{};
    Vec2 impact{};  // px/s; the most with which it can have hit each of those
  };

  // A body that goes wrong in the air, and has touched nothing since it was last steered, is not judged here.
  void remember_contacts(const Tracker& tracker, int mover, Judgement& judgement) {
    const Step& step = tracker.step(mover);
    LastContacts& last = last_[mover];
    if (step.has_input) last = {};
    if (!step.corners.empty()) last = {.other = step.corners.front()};
    for (const Face& face : step.faces) {
      if (!face.may_hit || !step.is_simple()) continue;
      const int across = 1 - face.axis;
      const bool is_same = last.faces[face.axis] && last.faces[face.axis]->other == face.other && !face.is_new;
      last.other = face.other;
      last.faces[face.axis] = face;
      last.impact[face.axis] = std::max({face.approach.high / step.seconds, is_same ? last.impact[face.axis] : 0, 0.0});
      const bool slides = std::abs(step.free_move[across].nearest_to(0)) > tracker.slack();
      if (face.surely_hits) note_judged(judgement, contact_situation::stop);
      if (slides && !face.may_be_impact && face.friction.high == 0) note_judged(judgement, contact_situation::slide);
      if (face.approach.high < -tracker.slack()) note_judged(judgement, contact_situation::leave);
    }
  }

  std::optional<Violation> explain(const Tracker& tracker, int mover) const {
    const Step& step = tracker.step(mover);
    const Deviation& wrong = *step.deviation;
    const std::optional<Face>& face = last_[mover].faces[wrong.axis];
    if (face && !face->is_mover && wrong.px * face->sign < 0) return explain_recoil(tracker, mover, *face);

    const int other = face ? face->other : last_[mover].other;
    const std::string them = name_of_actor(tracker.timeline(), other);
    const std::string figures =
        fmt::format("it moved {:.4g} px on {} in tick {}, and ended {:.4g} px from any place that could be right",
                    step.move()[wrong.axis], "xy"[wrong.axis], tracker.tick(), std::abs(wrong.px));
    const BodyId id = tracker.body(mover).id;
    const bool falls_short = wrong.px * wrong.expected < 0 && std::abs(wrong.expected) > tracker.slack();
    if (!falls_short || std::abs(step.move()[wrong.axis]) > std::abs(wrong.expected) + tracker.slack()) {
      return contact_violation(
          tracker, "gains-speed",
          fmt::format("body {} gains speed from touching {}, with no source for it: {}", id, them, figures), mover,
          other, wrong.px);
    }
    const char* how = face ? "and does not come away from it" : "and loses its motion along it, with no friction";
    return contact_violation(tracker, "sticks", fmt::format("body {} sticks to {}, {}: {}", id, them, how, figures),
                             mover, other, wrong.px);
  }

  // The body is further from the face than it should be. How it goes on tells why.
  std::optional<Violation> explain_recoil(const Tracker& tracker, int mover, const Face& face) const {
    const Step& step = tracker.step(mover);
    const int tick = tracker.tick();
    const double slack = tracker.slack();
    double away = -step.move()[face.axis] * face.sign;  // px in a tick
    const bool is_arriving = step.face_of(face.other) != nullptr && face.gap > slack && face.approach.high > 0;
    if (is_arriving) {
      const std::optional<Vec2> next = tracker.move_in(tick + 1, mover);
      if (!next) return std::nullopt;
      const bool is_steered = !tracker.timeline().inputs(tick + 1, mover).empty();
      away = std::max(away, is_steered ? 0 : -(*next)[face.axis] * face.sign);
    }
    const BodyId id = tracker.body(mover).id;
    const std::string them = name_of_actor(tracker.timeline(), face.other);
    const double sag = std::abs(step.fall[face.axis]) * step.seconds;
    if (away <= (is_arriving && !tracker.is_floor(mover, face) ? slack + 2 * sag : slack)) {
      return contact_violation(tracker, "stops-short",
                               fmt::format("body {} stops {:.4g} px short of {} in tick {}, and should have reached it",
                                           id, std::abs(step.deviation->px), them, tick),
                               mover, face.other, step.deviation->px);
    }
    const double impact = last_[mover].impact[face.axis];
    const bool gains = away > impact * step.seconds + 2 * sag + slack;
    const std::string figures =
        fmt::format("it met {} at {:.4g} px/s at most, and comes off it at {:.4g} px/s in tick {}", them, impact,
                    away / step.seconds, tick);
    return contact_violation(tracker, gains ? "gains-speed" : "bounces",
                             gains ? fmt::format("body {} gains speed, with no source for it: {}", id, figures)
                                   : fmt::format("body {} bounces, more than a restitution of {:.4g} allows: {}", id,
                                                 face.restitution.high, figures),
                             mover, face.other, step.deviation->px);
  }

  std::vector<LastContacts> last_;
};

}  // namespace

std::unique_ptr<ContactRule> face_rule(const Timeline& timeline) { return std::make_unique<FaceRule>(timeline); }

std::string name_of_actor(const Timeline& timeline, int actor) {
  return fmt::format("{} {}", actor < timeline.movers() ? "body" : "wall", timeline.actor(actor).id());
}

Violation contact_violation(const Tracker& tracker, std::string_view kind, std::string message, int mover, int other,
                            double px) {
  Violation found{std::string(kind), std::move(message), tracker.tick(), {tracker.body(mover).id}, std::abs(px), "px"};
  if (other >= 0) found.ids.push_back(tracker.body(other).id);
  return found;
}

}  // namespace tickcheck
