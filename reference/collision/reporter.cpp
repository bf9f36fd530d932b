#include "collision/reporter.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference::core {
namespace {

bool still_overlap(const Bodies& bodies, Couple both) {
  const Body& a = bodies[first_of(both)];
  const Body& b = bodies[second_of(both)];
  return !a.dead && !b.dead && layers_meet(a, b) && overlap(a.box, b.box);
}

void mark_blocked_sides(Body& a, Body& b, const Pair& pair) {
  for (const int axis : {0, 1}) {
    const Way way = Way::along(axis, pair.pressed[axis]);
    if (!way) continue;
    a.blocked |= side_bit(way);
    if (b.kind != Kind::Static) b.blocked |= side_bit(way.reversed());
  }
}

// The dynamic body, and then the kinematic.
std::pair<Ref, Ref> victim_and_crusher(const Bodies& bodies, Couple both) {
  if (bodies[first_of(both)].kind == Kind::Dynamic) return {first_of(both), second_of(both)};
  return {second_of(both), first_of(both)};
}

}  // namespace

void Reporter::report(State& state) {
  notices_.clear();
  update_contacts(state);
  if (scene_.any_sensor || !state.sensed.empty()) update_sensors(state);
  if (scene_.any_kinematic || !state.crushes.empty()) update_crushes(state);
  std::sort(notices_.begin(), notices_.end());
  for (const Notice& notice : notices_) state.emit(notice.type, state.bodies[notice.body], state.bodies[notice.other]);
}

// A contact begins with a press, and lasts for as long as the two press or touch.
void Reporter::update_contacts(State& state) {
  before_.swap(state.contacts);
  state.contacts.clear();
  auto old = before_.begin();
  for (const Pair& pair : scene_.pairs) {
    const Node& a = scene_.nodes[pair.a];
    const Node& b = scene_.nodes[pair.b];
    if (!pair.was_pressed() && !adjoin(a.box, b.box)) continue;
    const Couple both = couple(a.ref, b.ref);
    while (old != before_.end() && *old < both) ++old;
    const bool known = old != before_.end() && *old == both;
    if (known || pair.was_pressed()) state.contacts.push_back(both);
    if (!pair.was_pressed()) continue;
    mark_blocked_sides(state.bodies[a.ref], state.bodies[b.ref], pair);
    if (!known) begin_contact(state, pair);
  }
}

// The event names first the one that came on faster.
void Reporter::begin_contact(const State& state, const Pair& pair) {
  const Ref a = scene_.nodes[pair.a].ref;
  const Ref b = scene_.nodes[pair.b].ref;
  const int axis = pair.pressed[0] != 0 ? 0 : 1;
  const bool by_first =
      b >= first_static || (state.bodies[a].move[axis] + state.bodies[b].move[axis]) * pair.pressed[axis] >= 0;
  notices_.push_back({pair.began, EventType::Contact, by_first ? a : b, by_first ? b : a});
}

void Reporter::update_sensors(State& state) {
  before_.swap(state.sensed);
  state.sensed.clear();
  auto old = before_.begin();
  // Those that a teleport or a change of layers took out before anything moved.
  const auto leave_until = [&](Couple end) {
    for (; old != before_.end() && *old < end; ++old) note_sensor(state, *old, EventType::Exit, 0);
  };
  for (const Pair& pair : scene_.pairs) {
    if (!pair.was_sensed()) continue;
    const Couple both = scene_.couple_of(pair);
    leave_until(both);
    if (old != before_.end() && *old == both) {
      ++old;
    } else {
      note_sensor(state, both, EventType::Enter, pair.began);
    }
    if (still_overlap(state.bodies, both)) {
      state.sensed.push_back(both);
    } else {
      note_sensor(state, both, EventType::Exit, pair.ended);
    }
  }
  leave_until(~Couple{0});
}

void Reporter::note_sensor(const State& state, Couple both, EventType type, Moment when) {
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
  for (const Pair& pair : scene_.pairs) {
    if (!pair.push) continue;
    const Aabb& a = scene_.nodes[pair.a].box;
    const Aabb& b = scene_.nodes[pair.b].box;
    if (gap(a, b, pair.push) >= -skin || !overlap_on(a, b, pair.push.across())) continue;
    const Couple both = scene_.couple_of(pair);
    const auto [victim, crusher] = victim_and_crusher(state.bodies, both);
    if (std::exchange(crushed_before_[victim], 1) == 0)
      notices_.push_back({end_of_step, EventType::Crushed, victim, crusher});
    if (!std::ranges::binary_search(crushes.begin(), crushes.begin() + known, both, {}, &Crush::bodies)) {
      crushes.push_back({both, pair.push});
    }
  }
  std::erase_if(crushes, [&](const Crush& crush) { return !still_overlap(state.bodies, crush.bodies); });
  std::ranges::sort(crushes, {}, &Crush::bodies);
}

}  // namespace tickcheck::reference::core
