#include "collision/calm_solver.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace tickcheck::reference::core {
namespace {

bool is_plain_solid(const Body& body) {
  return !any_of(body.sensor, body.one_way, body.is_character, body.kind == Kind::Kinematic) && body.flies_plainly &&
         !body.bouncy && !body.rough;
}

Lanes unless_held(const Vec& value, Axes held) {
  static constexpr std::array<Vec, 4> kept{{{-1, -1}, {0, -1}, {-1, 0}, {0, 0}}};
  return lanes(value) & lanes(kept[held]);
}

// Of two plain solids that touch along the normal.
Need examine_touch(const Body& a, const Body& b, Normal normal, Axes a_held, Axes b_held, Outcome& outcome) {
  const auto toward_b = [=](const Vec& value) { return value[normal.axis] * normal.sign; };
  const auto on_axis = [=](Axes axes) { return (axes >> normal.axis & 1) != 0; };
  const bool rests = toward_b(a.move) > 0 && on_axis(a_held & b_held);
  const Fixed closing_speed = toward_b(a.velocity) - toward_b(b.velocity);
  if (b.kind == Kind::Static) {
    if (rests != (closing_speed > 0)) return Need::Solver;
  } else {
    if (toward_b(a.move) > toward_b(b.move)) return Need::WholeWorld;
    if (closing_speed > 0 || (rests ? toward_b(a.velocity) <= 0 : on_axis(a_held | b_held))) return Need::Solver;
  }
  if (rests) {
    outcome.pressed = true;
    outcome.began = moving_period.begin;
    outcome.normal = normal;
    outcome.speed = closing_speed;
  }
  return Need::Nothing;
}

Need examine_pair(const Body& a, const Body& b, Axes a_held, Axes b_held, Outcome& outcome) {
  const Gaps gaps(a.box, b.box);
  if (!is_plain_solid(a) || !is_plain_solid(b) || gaps.overlap()) return need_of_solver(a, b);
  const Lanes lead = unless_held(a.move, a_held) - unless_held(b.move, b_held);
  outcome.touching = gaps.after(lead).adjoin();
  if (const Normal normal = gaps.touch()) return examine_touch(a, b, normal, a_held, b_held, outcome);
  return gaps.can_meet(lead) ? Need::Solver : Need::Nothing;
}

}  // namespace

std::span<const Need> CalmSolver::examine(const State& state, std::span<const PairKey> pairs,
                                          std::span<Outcome> outcomes, Workers& workers) {
  const Bodies& bodies = state.bodies;
  const bool may_be_calm = state.def.collision == Collision::Swept && state.group_rates[0] == one;
  const std::span needs = at_least(needs_, pairs.size());
  const bool is_large = bodies.movers.list.size() > bodies_per_part;
  find_held_bodies(bodies, pairs);
  workers.share(pairs.size(), bodies_per_part, [&](const Part& part) {
    for (std::size_t i = part.begin; i < part.end; ++i) {
      if (is_large) bodies.prefetch_ahead(pairs, i);
      const Ref a = first_of(pairs[i]);
      const Ref b = second_of(pairs[i]);
      outcomes[i] = {pairs[i]};
      needs[i] = may_be_calm ? examine_pair(bodies.movers.list[a], bodies[b], held_[a], held_axes(b), outcomes[i])
                             : need_of_solver(bodies[a], bodies[b]);
    }
  });
  return needs;
}

// From last to first, which goes up a stack that was there from the start. A stack in another order is left to Solver.
// A hold may be wrong, but only in an island that is not calm.
void CalmSolver::find_held_bodies(const Bodies& bodies, std::span<const PairKey> pairs) {
  resize_with_slack(held_, bodies.movers.list.size());
  if (std::exchange(any_held_, false)) std::ranges::fill(held_, std::uint8_t{0});
  for (const PairKey both : std::views::reverse(pairs)) {
    const Axes firm = held_axes(second_of(both));
    if (firm == 0) continue;
    const Body& body = bodies.movers.list[first_of(both)];
    const Normal normal = Gaps(body.box, bodies[second_of(both)].box).touch();
    const Axes pressing = static_cast<Axes>(body.move[normal.axis] * normal.sign > 0) << normal.axis;
    held_[first_of(both)] |= static_cast<std::uint8_t>(pressing & firm);
    any_held_ = true;
  }
}

bool CalmSolver::settle(Bodies& bodies, const Islands& islands, std::span<const Outcome> outcomes) const {
  if (!any_held_ || islands.is_whole()) return false;
  bool any_pressed = false;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Outcome& outcome = outcomes[i];
    if (!outcome.pressed || !islands.is_calm(i)) continue;
    any_pressed = true;
    if (const Ref support = second_of(outcome.bodies); support < first_static)
      bodies.movers.list[support].blocked |= side_bit(outcome.normal.reversed());
    const Axes held = held_[first_of(outcome.bodies)];
    Body& body = bodies.movers.list[first_of(outcome.bodies)];
    body.blocked |= side_bit(outcome.normal);
    if (std::exchange(body.placed, true)) continue;
    body.box.shift(from_lanes(unless_held(body.move, held)));
    body.velocity = from_lanes(unless_held(body.velocity, held));
  }
  return any_pressed;
}

}  // namespace tickcheck::reference::core
