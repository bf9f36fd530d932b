#include "collision/respond/axis_contacts.hpp"

#include <algorithm>
#include <ranges>

namespace tickcheck::reference::core {

void AxisContacts::link() {
  chain_.build(graph_, graph_.all_pairs(), axis_, [axis = axis_](const Pair& pair) {
    const bool rested = all_of(pair.adjoining, pair.rest.axis == axis);
    return Normal::along(
        axis, choose<int>(pair.pressed[axis] != 0, pair.pressed[axis], pair.rest.sign * static_cast<int>(rested)));
  });
  loose_pairs_.clear();
  if (chain_.links().empty() && !graph_.any_friction) return;
  std::ranges::fill(at_least(limits_, graph_.nodes.size()), SpeedLimits{});
  any_wall_ = motions_.any_wall() &&
              !std::ranges::all_of(chain_.links(), [&](const Link& link) { return motions_.both_movable(link); });
  if (!any_wall_) return;
  const auto limit = [&](const Link& link, int sign) {
    Fixed& top = limits_[link.behind(sign)].top(sign);
    top = std::min(top, top_speed_through(link, sign));
  };
  chain_.walk(-1, [&](const Link& link) { limit(link, 1); });
  chain_.walk(1, [&](const Link& link) { limit(link, -1); });
}

// A static wall stops a rider's move, but takes nothing from the speed that it has from its platform. Otherwise the
// rider would walk backward once the platform turned round.
Fixed AxisContacts::wall_speed(const Link& link, int sign) const {
  const Node& behind = graph_.nodes[link.behind(sign)];
  if (!graph_.any_kinematic || graph_.nodes[link.ahead(sign)].kind != Kind::Static || axis_ != graph_.carry_axis)
    return speed(link.ahead(sign), sign);
  return std::max<Fixed>(behind.carried_speed * sign, 0);
}

bool AxisContacts::any_closing() const {
  return std::ranges::any_of(chain_.links(),
                             [&](const Link& link) { return motions_.closing(link, axis_) > 0 && is_rigid(link); });
}

void AxisContacts::add_to_exact_solver() {
  for (const Link& link : chain_.links()) {
    if (is_rigid(link)) exact_.add({Constraint::Type::Contact, motions_.closing(link, axis_) > 0, link.low, link.high});
  }
}

void AxisContacts::stop_closing() {
  std::ranges::sort(loose_pairs_);
  const std::span incoming = at_least(incoming_, graph_.nodes.size());
  for (NodeIndex node = 0; node < incoming.size(); ++node) incoming[node] = speed(node, 1);
  if (any_closing()) {
    exact_.clear();
    add_to_exact_solver();
    exact_.solve(axis_, limits_);
    if (any_closing()) merge_velocities();
  }
  if (!any_wall_) return;
  for (const NodeIndex node : chain_.order()) {
    Fixed& velocity = motions_[node].velocity[axis_];
    velocity = choose(motions_[node].movable, limits_[node].clamp(velocity), velocity);
  }
}

void AxisContacts::merge_velocities() {
  merged_.clear(graph_.nodes.size(), chain_.links().size());
  for (NodeIndex node = 0; node < motions_.size(); ++node) merged_.add(node, motions_[node].mass, speed(node, 1));
  for (const Link& link : chain_.links()) {
    if (is_rigid(link) && !exact_.has_solved(link.low)) merged_.add(link);
  }
  for (const NodeIndex node : chain_.order()) merged_.absorb(node);
  for (NodeIndex node = 0; node < motions_.size(); ++node) motions_[node].velocity[axis_] = merged_.velocity(node);
}

bool AxisContacts::is_tight_on_wall(const Link& link) const {
  const int sign = motions_[link.low].movable ? 1 : -1;
  return speed(link.behind(sign), sign) >= wall_speed(link, sign);
}

// An impulse runs from a body that lost speed to one that gained some, along bodies that ended at one speed. A wall
// can stand for either end, but not for both. Where there are several ways, it takes them all.
void AxisContacts::mark_presses(Moment when) {
  const auto is_pressed = [&](const Link& link) { return graph_.pairs[link.pair].pressed[axis_] != 0; };
  if (std::ranges::all_of(chain_.links(), is_pressed)) return;
  const std::span causes = at_least(causes_, graph_.nodes.size());
  for (NodeIndex node = 0; node < causes.size(); ++node) {
    const Fixed gain = speed(node, 1) - incoming_[node];
    causes[node] = {choose<Cause>(gain < 0, change_of_speed, 0), choose<Cause>(gain > 0, change_of_speed, 0)};
    if (any_wall_ && !motions_[node].movable) causes[node] = {wall, wall};
  }
  const std::span links = chain_.links();
  Sieve tight(tight_storage_, links.size());
  for (std::uint32_t i = 0; i < links.size(); ++i) tight.offer(i, is_tight(links[i]));
  const auto pass_on = [&](NodeIndex from, NodeIndex to, int side) {
    if (!any_wall_ || motions_[to].movable) causes[to][side] |= causes[from][side];
  };
  for (const std::uint32_t i : tight.kept()) {
    __builtin_prefetch(&graph_.pairs[links[i].pair]);
    pass_on(links[i].low, links[i].high, 0);
  }
  for (const std::uint32_t i : std::views::reverse(tight.kept())) {
    const Link& link = links[i];
    pass_on(link.high, link.low, 1);
    graph_.pairs[link.pair].press_if(causes[link.low][0] + causes[link.high][1] > change_of_speed, link.normal, when);
  }
}

}  // namespace tickcheck::reference::core
