#include "collision/respond/reporter.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference::core {
namespace {

bool still_overlap(const Bodies& bodies, PairKey both) {
  const Body& a = bodies[first_of(both)];
  const Body& b = bodies[second_of(both)];
  return !a.dead && !b.dead && layers_meet(a, b) && overlap(a.box, b.box);
}

// Whether the first of a pair that pressed came on faster.
bool is_pressed_by_first(const Bodies& bodies, const Outcome& outcome) {
  const Ref second = second_of(outcome.bodies);
  if (second >= first_static) return true;
  const int axis = outcome.normal.axis;
  return (bodies[first_of(outcome.bodies)].move[axis] + bodies[second].move[axis]) * outcome.normal.sign >= 0;
}

// The dynamic body, and then the kinematic.
std::pair<Ref, Ref> victim_and_crusher(const Bodies& bodies, PairKey both) {
  if (bodies[first_of(both)].kind == Kind::Dynamic) return {first_of(both), second_of(both)};
  return {second_of(both), first_of(both)};
}

}  // namespace

void Reporter::report(State& state, std::span<const Outcome> outcomes) {
  TICKCHECK_ASSERT(is_sorted_set(outcomes, &Outcome::bodies));
  outcomes_ = outcomes;
  notices_.clear();
  update_contacts(state);
  if (state.def.contact_end_events) end_contacts(state);
  if (any_sensed_ || !state.sensed.empty()) update_sensors(state);
  if (any_push_ || !state.crushes.empty()) update_crushes(state);
  std::sort(notices_.begin(), notices_.end());
  reserve_with_slack(state.events, state.events.size() + notices_.size());
  for (const Notice& notice : notices_) emit(state, notice);
}

void Reporter::emit(State& state, const Notice& notice) const {
  state.emit(notice.type, state.bodies[notice.body], state.bodies[notice.other]);
  if (notice.outcome == none) return;
  const Outcome& outcome = outcomes_[notice.outcome];
  state.events.back().normal =
      direction_of(notice.body == first_of(outcome.bodies) ? outcome.normal.reversed() : outcome.normal);
  state.events.back().speed = to_double(std::max<Fixed>(outcome.speed, 0));
}

// A contact begins with a press, and lasts for as long as the two press or touch. Its event names first the one that
// came on faster.
void Reporter::update_contacts(State& state) {
  before_.swap(state.contacts);
  before_.push_back(~PairKey{0});
  const PairKey* old = before_.data();
  Sieve contacts(state.contacts, outcomes_.size());
  Sieve begun(begun_storage_, outcomes_.size());
  any_sensed_ = any_push_ = false;
  for (const Outcome& outcome : outcomes_) {
    while (*old < outcome.bodies) ++old;
    const bool known = *old == outcome.bodies;
    old += static_cast<int>(known);
    contacts.offer(outcome.bodies, any_of(outcome.pressed, all_of(known, outcome.touching)));
    any_sensed_ |= outcome.sensed;
    any_push_ |= static_cast<bool>(outcome.push);
    begun.offer(static_cast<std::uint32_t>(&outcome - outcomes_.data()), all_of(outcome.pressed, !known));
  }
  state.contacts.resize(contacts.size());
  for (const std::uint32_t index : begun.kept()) {
    const Outcome& outcome = outcomes_[index];
    const Ref a = first_of(outcome.bodies);
    const Ref b = second_of(outcome.bodies);
    const bool by_first = is_pressed_by_first(state.bodies, outcome);
    notices_.push_back({outcome.began, EventType::Contact, choose(by_first, a, b), choose(by_first, b, a), index});
    prefetch(state.bodies.slots[state.bodies[a].slot]);
    prefetch(state.bodies.slots[state.bodies[b].slot]);
  }
}

// Ends come last, so that a count of contacts does not fall to 0 for a body that walks from one tile to the next.
void Reporter::end_contacts(const State& state) {
  before_.pop_back();
  for (const PairKey both : before_) {
    if (!std::ranges::binary_search(state.contacts, both))
      notices_.push_back({end_of_step, EventType::ContactEnd, first_of(both), second_of(both)});
  }
}

void Reporter::update_sensors(State& state) {
  before_.swap(state.sensed);
  state.sensed.clear();
  auto old = before_.begin();
  // Those that a teleport or a change of layers took out before anything moved.
  const auto leave_until = [&](PairKey end) {
    for (; old != before_.end() && *old < end; ++old) note_sensor(state, *old, EventType::Exit, 0);
  };
  for (const Outcome& outcome : outcomes_) {
    if (!outcome.sensed) continue;
    const PairKey both = outcome.bodies;
    leave_until(both);
    if (old != before_.end() && *old == both) {
      ++old;
    } else {
      note_sensor(state, both, EventType::Enter, outcome.began);
    }
    if (still_overlap(state.bodies, both)) {
      state.sensed.push_back(both);
    } else {
      note_sensor(state, both, EventType::Exit, outcome.ended);
    }
  }
  leave_until(~PairKey{0});
}

void Reporter::note_sensor(const State& state, PairKey both, EventType type, Moment when) {
  const Ref a = first_of(both);
  const Ref b = second_of(both);
  if (state.bodies[a].dead || state.bodies[b].dead) return;
  if (state.bodies[b].sensor) notices_.push_back({when, type, a, b});
  if (state.bodies[a].sensor) notices_.push_back({when, type, b, a});
}

// A body is reported once, however many kinematics squeeze it, until it is free of them all.
void Reporter::update_crushes(State& state) {
  std::vector<Crush>& crushes = state.crushes;
  crushed_before_.assign(state.bodies.movers.list.size(), 0);
  for (const Crush& crush : crushes) crushed_before_[victim_and_crusher(state.bodies, crush.bodies).first] = 1;
  const auto known = static_cast<std::ptrdiff_t>(crushes.size());
  for (const Outcome& outcome : outcomes_) {
    if (!outcome.push) continue;
    const PairKey both = outcome.bodies;
    const Aabb& a = state.bodies[first_of(both)].box;
    const Aabb& b = state.bodies[second_of(both)].box;
    if (gap(a, b, outcome.push) >= -skin || !overlap_on(a, b, outcome.push.across())) continue;
    const auto [victim, crusher] = victim_and_crusher(state.bodies, both);
    if (std::exchange(crushed_before_[victim], 1) == 0)
      notices_.push_back({end_of_step, EventType::Crushed, victim, crusher});
    if (!std::ranges::binary_search(crushes.begin(), crushes.begin() + known, both, {}, &Crush::bodies)) {
      crushes.push_back({both, outcome.push});
    }
  }
  std::erase_if(crushes, [&](const Crush& crush) { return !still_overlap(state.bodies, crush.bodies); });
  std::ranges::sort(crushes, {}, &Crush::bodies);
}

}  // namespace tickcheck::reference::core
