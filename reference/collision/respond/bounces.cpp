#include "collision/respond/bounces.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickcheck::reference::core {
namespace {

// A blow passes along this many bodies in a step, and goes on in the next.
constexpr int most_bounce_rounds = 16;

}  // namespace

void Bounces::apply(const State& state, AxisContacts& contacts) {
  find_springs(state, contacts);
  for (int round = 0; round < most_bounce_rounds; ++round) {
    find_impacts(contacts);
    if (impacts_.empty()) return;
    bounce_together(contacts);
  }
  for (const Spring& spring : springs_) {
    if (motions_.closing(spring.link, contacts.axis()) > spring.threshold) contacts.loosen(spring.link);
  }
}

// What gravity adds in one step is a body's weight and not a blow, or a ball would never come to rest.
void Bounces::find_springs(const State& state, const AxisContacts& contacts) {
  const auto weight = [&](NodeIndex node) {
    const Motion& motion = motions_[node];
    const Fixed gain = state.gravity_gain(contacts.axis(), motion.time_rate, motions_.traits(node).gravity_scale);
    return motion.movable ? saturate(multiply(std::abs(gain), motion.time_rate), 4 * fastest) : 0;
  };
  springs_.clear();
  for (const Link& link : contacts.chain().links()) {
    if (!motions_[link.low].bouncy && !motions_[link.high].bouncy) continue;
    springs_.push_back({link, std::max(motions_.traits(link.low).restitution, motions_.traits(link.high).restitution),
                        std::max(weight(link.low), weight(link.high)) + skin});
  }
}

// A body that lies against a wall is as good as a wall to bounce off.
void Bounces::find_impacts(const AxisContacts& contacts) {
  impacts_.clear();
  for (const Spring& spring : springs_) {
    const std::size_t known = impacts_.size();
    const auto offer = [&](int wall_side) {
      if (closing(contacts, {&spring, wall_side}) > spring.threshold) impacts_.push_back({&spring, wall_side});
    };
    for (const int sign : {1, -1}) {
      const NodeIndex ahead = spring.link.ahead(sign);
      const bool is_wall =
          !motions_[ahead].movable || contacts.speed(ahead, sign) >= contacts.limits()[ahead].top(sign);
      if (is_wall && motions_[spring.link.behind(sign)].movable) offer(sign);
    }
    if (impacts_.size() == known && motions_.both_movable(spring.link)) offer(0);
  }
}

Fixed Bounces::closing(const AxisContacts& contacts, const Impact& impact) const {
  const Link& link = impact.spring->link;
  const int sign = impact.wall_side;
  if (sign == 0) return motions_.closing(link, contacts.axis());
  return contacts.speed(link.behind(sign), sign) - contacts.top_speed_through(link, sign);
}

void Bounces::bounce_together(const AxisContacts& contacts) {
  exact_.clear();
  std::ranges::fill(at_least(limits_, motions_.size()), SpeedLimits{});
  for (const auto& [spring, sign] : impacts_) {
    const Link& link = spring->link;
    graph_.pairs[link.pair].press(link.normal, end_of_step);
    if (sign == 0) {
      exact_.add({Constraint::Type::Contact, true, link.low, link.high, spring->restitution});
      continue;
    }
    const NodeIndex node = link.behind(sign);
    exact_.add({Constraint::Type::Wall, true, node, node, spring->restitution});
    limits_[node].top(sign) = std::min(limits_[node].top(sign), contacts.top_speed_through(link, sign));
  }
  exact_.solve(contacts.axis(), limits_);
  for (const Impact& impact : impacts_) {
    if (!exact_.has_solved(impact.spring->link.behind(impact.wall_side))) bounce_alone(contacts, impact);
  }
}

void Bounces::bounce_alone(const AxisContacts& contacts, const Impact& impact) {
  const Fixed speed = closing(contacts, impact);
  if (speed <= 0) return;
  const Fixed change = speed + static_cast<Fixed>(multiply(speed, impact.spring->restitution));
  const int sign = impact.wall_side;
  if (sign == 0) return motions_.exchange(impact.spring->link, contacts.axis(), change);
  motions_.add(impact.spring->link.behind(sign), contacts.axis(), -sign * change);
}

}  // namespace tickcheck::reference::core
