#include "checks/contact/press_log.hpp"

namespace tickcheck {
namespace {

// Whether gravity, or an input of this very tick, drives the mover at a face that stands still.
bool is_driven_at(const Tracker& tracker, int mover, const Face& face) {
  const Step& step = tracker.step(mover);
  const double min_speed = tracker.timeline().engine().limits.min_speed.value_or(0);
  const auto toward = [&](Vec2 velocity) { return velocity[face.axis] * face.sign; };
  bool is_driven = toward(step.fall) > min_speed;
  for (const TimedInput& timed : tracker.timeline().inputs(tracker.tick(), mover)) {
    const Input& input = *timed.input;
    if (input.action == Action::Teleport || toward(input.value) < 0) return false;
    // An explicit Euler step moves before it adds gravity, so a velocity along the floor does not press on it.
    if (input.action == Action::Velocity) is_driven = false;
    is_driven = is_driven ||
                toward(input.value) + std::min(toward(step.fall), 0.0) > min_speed + tracker.slack() / step.seconds;
  }
  return is_driven && (step.free_velocity[face.axis] * face.sign).low >= 0;
}

bool stands_still(const Tracker& tracker, const Face& face) {
  if (!face.is_mover) return true;
  const Step& other = tracker.step(face.other);
  return other.move()[face.axis] == 0 && !other.has_input && other.is_simple() &&
         (tracker.body(face.other).kind == Kind::Kinematic || tracker.timeline().scenario().gravity[face.axis] != 0);
}

}  // namespace

void PressLog::update(const Tracker& tracker) {
  std::erase_if(encounters_, [&](const auto& entry) { return entry.second.last_near < tracker.tick() - 2; });
  for (int mover = 0; mover < tracker.timeline().movers(); ++mover) {
    const Step& step = tracker.step(mover);
    if (!step.is_active || step.movers_near > 2) last_unseen_[mover] = tracker.tick();
    if (!step.is_active) {
      allow_last_press(mover);
      continue;
    }
    for (const int other : step.corners) {
      Encounter& encounter = encounter_of(tracker, mover, other);
      encounter.last_near = tracker.tick();
      encounter.most_presses = never;
    }
    for (const Face& face : step.faces) {
      if (face.may_hit || !step.is_simple()) add_face(tracker, mover, face, encounter_of(tracker, mover, face.other));
    }
  }
}

// The trace does not show how a body moved in the tick of its death, which a new press may have caused.
void PressLog::allow_last_press(int mover) {
  for (auto entry = encounters_.lower_bound({mover, 0}); entry != encounters_.lower_bound({mover + 1, 0}); ++entry) {
    if (entry->second.most_presses != never) ++entry->second.most_presses;
  }
}

Encounter& PressLog::encounter_of(const Tracker& tracker, int mover, int other) {
  const auto [entry, is_new] = encounters_.try_emplace({mover, other});
  const auto unseen = last_unseen_.find(mover);
  if (is_new && unseen != last_unseen_.end() && unseen->second >= tracker.tick() - 2) {
    entry->second.may_be_old = tracker.timeline().actor(mover).born < tracker.tick();
  }
  return entry->second;
}

void PressLog::add_face(const Tracker& tracker, int mover, const Face& face, Encounter& encounter) {
  const Step& step = tracker.step(mover);
  const double slack = tracker.slack();
  const bool may_be_pushed = !face.is_mover && step.movers_near > 0;
  const bool is_plain = step.is_simple() && !may_be_pushed && !step.deviation && face.restitution.high == 0 &&
                        stands_still(tracker, face);
  const bool follows_on = encounter.last_near == tracker.tick() - 1 && !step.is_placed;
  const bool ends_at_face = face.gap_after <= slack;
  const bool is_held = is_plain && ends_at_face && is_driven_at(tracker, mover, face);
  const bool may_leave = (step.velocity[face.axis] * face.sign).low < 0 || step.fall[face.axis] * face.sign < 0;

  // A press cannot begin anew while the last one lasts, nor in a body that lies at the face with nothing to drive it.
  const bool goes_on = follows_on && is_plain && encounter.was_resting && !may_leave &&
                       ((is_held && encounter.was_held) || (!step.has_input && step.fall[face.axis] == 0));
  const bool may_rattle = face.restitution.high > 0 && (step.faces.size() > 1 || face.gap <= slack);
  if (!step.is_simple() || step.deviation || may_rattle || may_be_pushed || (face.is_mover && !is_plain))
    encounter.most_presses = never;
  if (!goes_on && encounter.most_presses != never) ++encounter.most_presses;
  if (!goes_on) encounter.last_begun = tracker.tick();

  encounter.held_for = is_held ? (follows_on ? encounter.held_for : 0) + 1 : 0;
  encounter.ticks_held = std::max(encounter.ticks_held, encounter.held_for);
  encounter.was_held = is_held || (is_plain && face.surely_hits && ends_at_face);
  encounter.was_resting = is_plain && ends_at_face;
  encounter.last_near = tracker.tick();

  // Gravity surely presses once a free fall would have gone further than the tolerance. It must do so within one tick,
  // since an engine with a margin puts the body back in each.
  const double last_drop = step.fall[face.axis] * face.sign * step.seconds * (encounter.held_for - 2);
  const double sunk = last_drop * (encounter.held_for - 1) / 2;
  const auto may_bear_it = [&](const Face& rival) {
    if (rival.axis != face.axis) return rival.is_mover || rival.friction.high > 0;
    return rival.sign == face.sign && rival.gap < face.gap - 1e-7;
  };
  const bool is_borne = encounter.held_for > 2 && sunk > 2 * slack && last_drop > slack && !tracker.is_braked(mover) &&
                        std::ranges::none_of(step.faces, may_bear_it);
  const bool arrived = ends_at_face || face.restitution.high > 0 || face.is_mover;
  if (encounter.first_sure == never && !encounter.may_be_old && !step.deviation &&
      ((face.surely_hits && arrived) || is_borne)) {
    encounter.first_sure = tracker.tick();
    encounter.with_another_face = std::ranges::any_of(step.faces, [&](const Face& rival) {
      return &rival != &face && (rival.surely_hits || (is_borne && rival.axis == face.axis));
    });
  }
}

}  // namespace tickcheck
