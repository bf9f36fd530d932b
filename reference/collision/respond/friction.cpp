#include "collision/respond/friction.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <tuple>

namespace tickcheck::reference::core {
namespace {

// Impulses drop this many bits and stop at a ceiling, so that no sum or quotient of them overflows.
constexpr int impulse_shift = 24;
constexpr Wide greatest_impulse = Wide{1} << 100;

// Sequential impulses: friction at one contact can set its neighbours sliding, as in a column.
constexpr int rubbing_rounds = 4;

}  // namespace

void Friction::weigh(const Chain& chain, int axis) {
  loads_.resize(graph_.nodes.size());
  borne_.assign(chain.links().size(), 0);
  for (const int sign : {1, -1}) {
    find_bearers(chain, axis, sign);
    pass_on_loads(chain, sign);
  }
  for (std::size_t i = 0; i < borne_.size(); ++i) {
    const Link& link = chain.links()[i];
    if (borne_[i] > 0 && coefficient(link) > 0) grips_[1 - axis].push_back({link, slowing(link, borne_[i])});
  }
}

void Friction::find_bearers(const Chain& chain, int axis, int sign) {
  for (const NodeIndex node : chain.order()) {
    const Fixed lost = (motions_[node].before[axis] - motions_[node].velocity[axis]) * sign;
    loads_[node] = {shift_rounded(Wide{lost} * motions_[node].mass, impulse_shift)};
  }
  for (const Link& link : chain.links()) {
    if (!bears(link, sign)) continue;
    Load& load = loads_[link.behind(sign)];
    ++load.bearers;
    if (motions_[link.ahead(sign)].movable) continue;
    if (load.wall == nullptr || grips_better(link, *load.wall, sign)) load.wall = &link;
  }
}

// Of two walls that are equally rough, a body goes with a platform and not with the ground, and else with the slower.
bool Friction::grips_better(const Link& link, const Link& other, int sign) const {
  const auto rank = [&](const Link& contact) {
    const Fixed speed = motions_[contact.ahead(sign)].velocity[contact.normal.across()];
    return std::tuple(coefficient(contact), speed != 0, -std::abs(speed));
  };
  return rank(link) > rank(other);
}

// One wall takes all of a body's load, so that a floor of tiles brakes exactly as a slab does.
void Friction::pass_on_loads(const Chain& chain, int sign) {
  chain.walk(sign, [&](const Link& link) {
    const Load& load = loads_[link.behind(sign)];
    if (!bears(link, sign) || load.impulse <= 0 || (load.wall != nullptr && load.wall != &link)) return;
    const Wide part = load.wall != nullptr ? load.impulse : load.impulse / load.bearers;
    Wide& borne = borne_[static_cast<std::size_t>(&link - chain.links().data())];
    borne = std::max(borne, part);
    Wide& passed_on = loads_[link.ahead(sign)].impulse;
    passed_on = std::min(passed_on + part, greatest_impulse);
  });
}

bool Friction::bears(const Link& link, int sign) const {
  return motions_[link.behind(sign)].movable && graph_.pairs[link.pair].pressed[link.normal.axis] != 0;
}

Fixed Friction::coefficient(const Link& link) const {
  const Fixed a = motions_.traits(link.low).friction;
  const Fixed b = motions_.traits(link.high).friction;
  switch (motions_.friction_rule()) {
    case FrictionRule::Lesser: return std::min(a, b);
    case FrictionRule::Mean: return (a + b) / 2;
    case FrictionRule::Product: return static_cast<Fixed>(multiply(a, b));
    default: return std::max(a, b);
  }
}

Fixed Friction::slowing(const Link& link, Wide impulse) const {
  Wide speed = 0;
  for (const NodeIndex node : {link.low, link.high}) {
    if (motions_[node].movable) speed += (impulse << impulse_shift) / motions_[node].mass;
  }
  return saturate(multiply(saturate(speed, Fixed{1} << 62), coefficient(link)), 4 * fastest);
}

Wide Friction::impulse_of(const Grip& grip) const {
  const Motion& low = motions_[grip.link.low];
  const Motion& high = motions_[grip.link.high];
  if (low.movable && high.movable) return Wide{grip.slowing} * share(low.mass, high.mass, low.mass + high.mass);
  return Wide{grip.slowing} * (low.movable ? low.mass : high.mass);
}

// The pushes along the axis are taken back and solved again with friction. If they stayed, a crate that has less
// friction than its pusher would be sent ahead of it.
void Friction::apply(AxisContacts& along) {
  axis_ = along.axis();
  const auto any_slides = [&] {
    return std::ranges::any_of(grips_[axis_], [&](const Grip& grip) { return slides(grip); });
  };
  if (any_slides()) solve_exactly(along);
  if (any_slides()) {
    const std::span pushes = at_least(pushes_, motions_.size());
    for (NodeIndex node = 0; node < pushes.size(); ++node)
      pushes[node] = exact_.has_solved(node) ? 0 : along.speed(node, 1) - along.incoming()[node];
    solve_in_rounds();
    if (any_slides()) hold_columns();
    for (NodeIndex node = 0; node < pushes.size(); ++node) motions_.add(node, axis_, -pushes[node]);
    along.stop_closing();
  }
  grips_[axis_].clear();
}

// Leaves the grips of the clusters that the exact solver did not take.
void Friction::solve_exactly(AxisContacts& along) {
  const auto mover_of = [&](const Link& link) { return motions_[link.low].movable ? link.low : link.high; };
  exact_.clear();
  along.add_to_exact_solver();
  for (const Grip& grip : grips_[axis_]) {
    const Link& link = grip.link;
    Constraint constraint{Constraint::Type::Friction, slides(grip), link.low, link.high};
    constraint.most_impulse = impulse_of(grip);
    if (!motions_.both_movable(link)) {
      constraint.type = Constraint::Type::WallFriction;
      constraint.a = constraint.b = mover_of(link);
      constraint.wall_speed = motions_[constraint.a == link.low ? link.high : link.low].velocity[axis_];
    }
    exact_.add(constraint);
  }
  exact_.solve(axis_, along.limits(), along.incoming());
  std::erase_if(grips_[axis_], [&](const Grip& grip) { return exact_.has_solved(mover_of(grip.link)); });
}

void Friction::solve_in_rounds() {
  for (int round = 0; round < rubbing_rounds; ++round) {
    for (Grip& grip : grips_[axis_]) {
      const Fixed change = saturate(motions_.closing(grip.link, axis_), grip.slowing);
      if (change == 0) continue;
      motions_.exchange(grip.link, axis_, change);
      grip.slowing -= std::abs(change);
    }
  }
}

// The rounds only ever come near to stopping a column. This stops it outright, from the wall up, if the grips allow.
void Friction::hold_columns() {
  std::vector<Grip>& grips = grips_[axis_];
  holds_.assign(graph_.nodes.size(), {});
  for (Grip& grip : grips) grip.spare = impulse_of(grip);
  for (Grip& grip : std::views::reverse(grips)) try_to_hold(grip, grip.link.low, grip.link.high);
  for (Grip& grip : grips) try_to_hold(grip, grip.link.high, grip.link.low);
}

void Friction::try_to_hold(Grip& grip, NodeIndex node, NodeIndex support) {
  if (!motions_[node].movable || holds_[node].on_wall != nullptr) return;
  Hold through = motions_[support].movable ? holds_[support] : Hold{&grip, grip.spare};
  if (through.on_wall == nullptr) return;
  const Fixed slip = motions_.closing(grip.link, axis_) * (node == grip.link.low ? 1 : -1);
  const Wide impulse = Wide{std::abs(slip)} * motions_[node].mass;
  through.spare = std::min({through.spare, through.on_wall->spare, grip.spare}) - impulse;
  if (through.spare < 0) return;
  through.on_wall->spare -= impulse;
  motions_.add(node, axis_, -slip);
  holds_[node] = through;
}

}  // namespace tickcheck::reference::core
