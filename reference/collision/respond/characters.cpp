#include "collision/respond/characters.hpp"

namespace tickcheck::reference::core {
namespace {

using Counting = Surroundings::Counting;

// How far it may shift toward a side, so as to go on along its heading.
Fixed reach_toward(Normal side, Normal heading, const Surroundings& near, Normal down, const Body& body,
                   const Controller& controller) {
  if (heading == down) return 0;
  if (side != down.reversed()) return body.move[side.axis] * side.sign >= 0 ? controller.nudge : 0;
  if (controller.grounded) return controller.step_height;
  // One that is falling with a wall close behind it is in a pit, and is not lifted back out.
  const Fixed close = std::min(near.box().size(heading.axis), controller.reach());
  const bool is_in_pit =
      body.move[down.axis] * down.sign > 0 && near.room(near.box(), heading.reversed(), close, Counting::Walls) < close;
  return is_in_pit ? 0 : controller.nudge;
}

Detour detour_along(int axis, const Surroundings& near, Normal down, const Body& body, const Controller& controller) {
  const Normal heading = Normal::along(axis, body.move[axis] > 0 ? 1 : -1);
  const Fixed distance = std::abs(body.move[axis]);
  const Fixed slide = body.move[1 - axis];
  const auto room_after = [&](Fixed shift) {
    Aabb box = near.box();
    box.shift(1 - axis, shift);
    return near.room(box, heading, distance, Counting::Walls);
  };
  if (distance <= skin) return {};
  // One that slides along a face turns into any opening that it would otherwise go right past.
  const bool ends_on_face = room_after(slide) <= skin;
  if (room_after(0) >= distance - skin) {
    const Fixed back = std::min(near.box().size(1 - axis), controller.reach()) + 2 * skin;
    const bool is_at_opening = room_after(0) > skin && ends_on_face && room_after(slide > 0 ? -back : back) <= skin;
    return is_at_opening ? Detour{Normal::along(1 - axis, slide > 0 ? 1 : -1), 0} : Detour{};
  }
  std::array<Fixed, 2> reach{};
  for (const int way : {0, 1})
    reach[way] = reach_toward(Normal::along(1 - axis, 2 * way - 1), heading, near, down, body, controller);
  if (ends_on_face && room_after(0) <= skin)
    reach[slide > 0 ? 1 : 0] = std::max(reach[slide > 0 ? 1 : 0], std::abs(slide));
  return near.find_detour(heading, distance, reach);
}

}  // namespace

// Calls visit(node, body, controller, surroundings) for each character that is free to move by itself.
template <class Visit>
void Characters::for_each(State& state, Visit visit) {
  ends_.clear();
  for (const std::uint32_t index : graph_.all_pairs()) {
    for (const NodeIndex node : {graph_.pairs[index].a, graph_.pairs[index].b}) {
      if (graph_.nodes[node].kind == Kind::Dynamic && state.bodies[graph_.nodes[node].ref].is_character)
        ends_.emplace_back(node, index);
    }
  }
  std::ranges::sort(ends_);
  for (auto end = ends_.begin(); end != ends_.end();) {
    const NodeIndex node = end->first;
    Body& body = state.bodies[graph_.nodes[node].ref];
    bool is_free = !body.sensor && state.time_rate(body) != 0;
    for (own_pairs_.clear(); end != ends_.end() && end->first == node; ++end) {
      own_pairs_.push_back(end->second);
      is_free = is_free && !graph_.pairs[end->second].overlapping && !graph_.pairs[end->second].push;
    }
    if (is_free) visit(node, body, state.bodies.controllers[body.slot], Surroundings(graph_, node, own_pairs_));
  }
}

// All characters make the leg at once, while every other body stands still.
template <class WishOf>
bool Characters::make_leg(State& state, Period period, WishOf wish_of) {
  wishes_.clear();
  for_each(state, [&](NodeIndex node, Body& body, Controller& controller, const Surroundings& near) {
    if (const Vec wish = wish_of(body, controller, near); wish != Vec{}) wishes_.emplace_back(node, wish);
  });
  if (wishes_.empty()) return false;
  for (Node& node : graph_.nodes) node.wish = {};
  for (const auto& [node, wish] : wishes_) graph_.nodes[node].wish = wish;
  graph_.find_touches();
  sweep_.advance(period, Test::WholePath);
  for (const auto& [node, wish] : wishes_) state.bodies[graph_.nodes[node].ref].box = graph_.nodes[node].box;
  state.mover_index_stale = true;
  return true;
}

void Characters::cling_to_lifts(State& state) {
  for_each(state, [&](NodeIndex, Body& body, const Controller& controller, const Surroundings& near) {
    const Normal down = state.down_for(body);
    if (!down || !controller.grounded) return;
    const Fixed rise = -body.move[down.axis] * down.sign;
    const bool jumps = body.velocity[down.axis] * down.sign < controller.ground_speed;
    if (jumps || rise <= 0 || rise > controller.snap || !near.is_on_lift(state.bodies, down)) return;
    // It is left pressing on the lift by a hair, so that it is stood on.
    body.velocity[down.axis] = 0;
    body.move[down.axis] = body.box.confine(down.axis, down.sign);
    state.swept_bounds_stale = true;
  });
}

bool Characters::step_aside(State& state) {
  return make_leg(state, depenetration_period, [&](Body& body, Controller& controller, const Surroundings& near) {
    const Normal down = state.down_for(body);
    const int first = down ? down.across() : static_cast<int>(std::abs(body.move[1]) > std::abs(body.move[0]));
    Detour detour = detour_along(first, near, down, body, controller);
    if (!detour.side) detour = detour_along(1 - first, near, down, body, controller);
    if (!detour.side) return Vec{};
    // Its own move toward that side counts as made, and what is left of it would spoil the aim.
    const Vec shift = along(detour.side, detour.length);
    Fixed& move = body.move[detour.side.axis];
    controller.postponed[detour.side.axis] = move - part_within(shift[detour.side.axis], move);
    move = 0;
    state.swept_bounds_stale = true;
    return shift;
  });
}

void Characters::settle(State& state) {
  make_leg(state, settling_period.part(0, 2),
           [](const Body&, const Controller& controller, const Surroundings&) { return controller.postponed; });
  make_leg(state, settling_period.part(1, 2), [&](Body& body, const Controller& controller, const Surroundings& near) {
    const Normal down = state.down_for(body);
    if (!down || !controller.grounded || body.velocity[down.axis] * down.sign < 0) return Vec{};
    const Fixed drop = near.room(near.box(), down, controller.snap + skin, Counting::AllSolids);
    const bool snaps = drop > skin && drop < controller.snap + skin &&
                       drop == near.room(near.box(), down, controller.snap + skin, Counting::Walls);
    // It aims a little further, so as to press on the ground.
    return snaps ? along(down, drop + 2 * skin) : Vec{};
  });
}

void Characters::note_footing(State& state) {
  for (const Body& body : state.bodies.movers.list) {
    if (!body.is_character || body.dead) continue;
    Controller& controller = state.bodies.controllers[body.slot];
    const Normal down = state.down_for(body);
    controller.grounded = down && body.kind == Kind::Dynamic && (body.blocked & side_bit(down)) != 0;
    controller.ground_speed = controller.grounded ? body.velocity[down.axis] * down.sign : 0;
    controller.postponed = {};
  }
}

}  // namespace tickcheck::reference::core
