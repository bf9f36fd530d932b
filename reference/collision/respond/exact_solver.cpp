#include "collision/respond/exact_solver.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace tickcheck::reference::core {
namespace {

// A cluster's masses are scaled to this many bits. Every sum of its impulses is then far below that of a wall, and
// every sum of those far below what a contact can bear.
constexpr int mass_bits = 46;
constexpr Wide most_friction_impulse = Wide{1} << 104;
constexpr Wide wall_impulse = Wide{1} << 118;
constexpr Wide contact_capacity = Wide{1} << 125;

std::uint32_t bit(std::uint32_t member) { return 1U << member; }
std::uint32_t first_in(std::uint32_t set) { return static_cast<std::uint32_t>(std::countr_zero(set)); }
bool has(std::uint32_t set, std::uint32_t member) { return (set & bit(member)) != 0; }

// Whether a constraint that is alone in its cluster has a closed form, which the caller applies.
bool is_plain(const Constraint& constraint, std::span<const SpeedLimits> limits) {
  if (constraint.a == constraint.b) return true;
  const auto is_free = [&](NodeIndex node) { return limits[node].tops == SpeedLimits{}.tops; };
  return constraint.type == Constraint::Type::Contact && is_free(constraint.a) && is_free(constraint.b);
}

template <class Visit>
void for_each_in(std::uint32_t set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(first_in(set));
}

}  // namespace

void ExactSolver::clear() {
  constraints_.clear();
  const std::span clusters = at_least(clusters_, motions_.size());
  for (NodeIndex node = 0; node < clusters.size(); ++node) clusters[node] = {.parent = node};
}

void ExactSolver::solve(int axis, std::span<const SpeedLimits> limits, std::span<const Fixed> start) {
  axis_ = axis;
  const std::span earlier = at_least(earlier_constraints_, constraints_.size());
  for (std::uint32_t i = 0; i < constraints_.size(); ++i) {
    Cluster& cluster = clusters_[root(constraints_[i].a)];
    earlier[i] = std::exchange(cluster.last_constraint, i);
    cluster.violated |= constraints_[i].violated;
  }
  for (std::uint32_t i = 0; i < constraints_.size(); ++i) {
    Cluster& cluster = clusters_[root(constraints_[i].a)];
    if (cluster.last_constraint != i || !cluster.violated || cluster.size > most_bodies) continue;
    if (earlier[i] == none && is_plain(constraints_[i], limits)) continue;
    load(i, limits);
    if (!start.empty()) {
      for (Member& member : members_) member.velocity = motions_[member.node].velocity[axis] = start[member.node];
    }
    divide(~Set{0} >> (32 - members_.size()), {-2 * fastest, 2 * fastest});
    cluster.solved = true;
  }
}

void ExactSolver::load(std::uint32_t last_constraint, std::span<const SpeedLimits> limits) {
  members_.clear();
  edges_.clear();
  restitution_ = 0;
  any_friction_ = false;
  const auto member_of = [&](NodeIndex node) {
    if (clusters_[node].member == most_bodies) {
      clusters_[node].member = static_cast<std::uint8_t>(members_.size());
      members_.push_back({node, motions_[node].mass, motions_[node].velocity[axis_],
                          limits[node].clamp(-SpeedLimits::unlimited), limits[node].clamp(SpeedLimits::unlimited)});
    }
    return clusters_[node].member;
  };
  for (std::uint32_t i = last_constraint; i != none; i = earlier_constraints_[i]) {
    Constraint& edge = edges_.emplace_back(constraints_[i]);
    edge.a = member_of(edge.a);
    edge.b = member_of(edge.b);
    restitution_ = std::max(restitution_, edge.restitution);
    any_friction_ |= edge.most_impulse != 0;
  }
  const Fixed heaviest = std::ranges::max_element(members_, {}, &Member::mass)->mass;
  const auto shift = std::bit_width(static_cast<std::uint64_t>(heaviest) >> mass_bits);
  for (Member& member : members_) member.mass = std::max<Fixed>(member.mass >> shift, 1);
  for (Constraint& edge : edges_) edge.most_impulse = std::min(edge.most_impulse >> shift, most_friction_impulse);
}

void ExactSolver::divide(Set set, Interval interval) {
  if (set == 0) return;
  if (const Member& member = members_[first_in(set)]; std::has_single_bit(set) && !any_friction_) {
    const Fixed velocity =
        std::clamp(std::clamp(member.velocity, member.least, member.most), interval.least, interval.most);
    interval = {velocity, velocity};
  }
  if (interval.least == interval.most) {
    return for_each_in(set, [&](std::uint32_t i) {
      const Fixed change = interval.least - members_[i].velocity;
      motions_.add(members_[i].node, axis_, change + static_cast<Fixed>(multiply(change, restitution_)));
    });
  }
  const auto [cut, is_mean] = choose_cut(set, interval);
  build_network(set, interval, cut);
  const Set faster = find_faster(set);
  if (const auto speed = is_mean && (faster == 0 || faster == set) ? speed_as_one(set, cut) : std::nullopt) {
    const Fixed within = std::clamp(*speed, interval.least, interval.most);
    return divide(set, {within, within});
  }
  for (const Constraint& edge : edges_) {
    if (!has(set, edge.a) || !has(set, edge.b) || has(faster, edge.a) == has(faster, edge.b)) continue;
    const Wide on_a = has(faster, edge.a) ? -edge.most_impulse : edge.most_impulse;
    members_[edge.a].pull += on_a;
    members_[edge.b].pull -= on_a;
  }
  divide(faster, {cut + 1, interval.most});
  divide(set & ~faster, {interval.least, cut});
}

// Forces jump at the speed of a wall, so those speeds are tried first. Then comes the speed of the set as one body:
// either it divides there, or it is one body.
ExactSolver::Cut ExactSolver::choose_cut(Set set, Interval interval) const {
  const auto divides = [&](Fixed cut) { return cut >= interval.least && cut < interval.most; };
  Wide mass = 0;
  Wide momentum = 0;
  for (Set rest = set; rest != 0; rest &= rest - 1) {
    const Member& member = members_[first_in(rest)];
    if (divides(member.least - 1)) return {member.least - 1};
    if (divides(member.most)) return {member.most};
    mass += member.mass;
    momentum += Wide{member.mass} * member.velocity + member.pull;
  }
  for (const Constraint& edge : edges_) {
    if (edge.type != Constraint::Type::WallFriction || !has(set, edge.a)) continue;
    if (divides(edge.wall_speed - 1)) return {edge.wall_speed - 1};
    if (divides(edge.wall_speed)) return {edge.wall_speed};
    momentum += edge.wall_speed >= interval.most ? edge.most_impulse : -edge.most_impulse;
  }
  return {static_cast<Fixed>(std::clamp<Wide>(momentum / mass, interval.least, interval.most - 1)), true};
}

// The cut lies half way to the next speed, so impulses are doubled to keep them whole.
void ExactSolver::build_network(Set set, Interval interval, Fixed cut) {
  for_each_in(set, [&](std::uint32_t i) {
    Member& member = members_[i];
    member.excess = Wide{member.mass} * (2 * (member.velocity - cut) - 1) + 2 * member.pull;
    if (member.least > cut && member.least <= interval.most) member.excess += wall_impulse;
    if (member.most <= cut && member.most >= interval.least) member.excess -= wall_impulse;
    member.open = 0;
  });
  for (const Constraint& edge : edges_) capacity_[edge.a][edge.b] = capacity_[edge.b][edge.a] = 0;
  const auto connect = [&](std::uint32_t from, std::uint32_t to, Wide capacity) {
    capacity_[from][to] += capacity;
    if (capacity > 0) members_[from].open |= bit(to);
  };
  for (const Constraint& edge : edges_) {
    if (!has(set, edge.a) || !has(set, edge.b)) continue;
    const Wide friction = 2 * edge.most_impulse;
    if (edge.a == edge.b) {
      members_[edge.a].excess += edge.wall_speed > cut ? friction : -friction;
    } else {
      connect(edge.a, edge.b, edge.type == Constraint::Type::Contact ? contact_capacity : friction);
      connect(edge.b, edge.a, friction);
    }
  }
}

// A maximum flow, by Edmonds and Karp's method. Where excess is left over, all that it can reach ends faster.
// Passing all excess straight on first, from the back, leaves few paths to search for.
ExactSolver::Set ExactSolver::find_faster(Set set) {
  for (const Constraint& edge : std::views::reverse(edges_)) {
    const Wide excess = members_[edge.a].excess;
    if (edge.type != Constraint::Type::Contact || excess <= 0 || !has(set, edge.a) || !has(set, edge.b)) continue;
    send(edge.a, edge.b, excess);
    members_[edge.a].excess = 0;
    members_[edge.b].excess += excess;
  }
  Set faster = 0;
  for_each_in(set, [&](std::uint32_t source) {
    while (members_[source].excess > 0 && !has(faster, source)) faster |= pass_on_excess(source, set & ~faster);
  });
  return faster;
}

// The flow shows the set to be one body if its edges could all bear the small change to the next two cuts, either way.
// That saves trying them. The speed is then the nearest to the mean.
std::optional<Fixed> ExactSolver::speed_as_one(Set set, Fixed cut) const {
  Wide per_cut = 0;
  Wide excess = 0;
  for_each_in(set, [&](std::uint32_t i) {
    per_cut += 2 * Wide{members_[i].mass};
    excess += members_[i].excess;
  });
  if (excess <= -2 * per_cut || excess > per_cut) return std::nullopt;
  std::array<Set, most_bodies> held{};
  for (const Constraint& edge : edges_) {
    if (std::min(capacity_[edge.a][edge.b], capacity_[edge.b][edge.a]) <= 4 * per_cut) continue;
    held[edge.a] |= bit(edge.b);
    held[edge.b] |= bit(edge.a);
  }
  Set reached = bit(first_in(set));
  for (Set done = 0; done != reached;) {
    const std::uint32_t next = first_in(reached & ~done);
    done |= bit(next);
    reached |= held[next];
  }
  if (reached != set) return std::nullopt;
  return excess > 0 ? cut + 1 : excess > -per_cut ? cut : cut - 1;
}

void ExactSolver::send(std::uint32_t from, std::uint32_t to, Wide flow) {
  capacity_[from][to] -= flow;
  capacity_[to][from] += flow;
  if (capacity_[from][to] == 0) members_[from].open &= ~bit(to);
  members_[to].open |= bit(from);
}

// Sends excess to the nearest member that lacks some. If there is none, it returns all that the search reached.
ExactSolver::Set ExactSolver::pass_on_excess(std::uint32_t source, Set set) {
  std::array<std::uint8_t, most_bodies> queue{static_cast<std::uint8_t>(source)};
  std::array<std::uint8_t, most_bodies> reached_from{};
  Set reached = bit(source);
  std::uint32_t sink = source;
  for (std::size_t next = 1, end = 1; members_[sink].excess >= 0; sink = queue[next++]) {
    for_each_in(members_[sink].open & set & ~reached, [&](std::uint32_t to) {
      reached |= bit(to);
      reached_from[to] = static_cast<std::uint8_t>(sink);
      queue[end++] = static_cast<std::uint8_t>(to);
    });
    if (next == end) return reached;
  }
  Wide flow = std::min(members_[source].excess, -members_[sink].excess);
  for (std::uint32_t to = sink; to != source; to = reached_from[to])
    flow = std::min(flow, capacity_[reached_from[to]][to]);
  for (std::uint32_t to = sink; to != source; to = reached_from[to]) send(reached_from[to], to, flow);
  members_[source].excess -= flow;
  members_[sink].excess += flow;
  return 0;
}

}  // namespace tickcheck::reference::core
