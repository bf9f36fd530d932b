// The velocities after a hit, on one axis. Bodies that press on each other take one velocity, their mean by mass, and
// a wall does not give.
//
// Prevents `order-independence` and `symmetry` faults: taking contacts one by one favours whichever comes first. Here
// they are solved together, by the least change of kinetic energy that leaves none closing, and that has one answer.
#include <bit>

#include "plain/plain.hpp"

namespace tickcheck::reference::plain {
namespace {

using Group = std::set<std::size_t>;
using Links = std::map<Pair, Wide>;  // a contact as (low body, high body), and the impulse that it passes on

// The bodies that contacts join to this one. A wall joins nothing further.
Group cluster_of(std::size_t body, const std::vector<Body>& bodies, const Links& links) {
  Group cluster{body};
  for (std::size_t size = 0; std::exchange(size, cluster.size()) != cluster.size();) {
    for (const auto& [link, impulse] : links) {
      if (cluster.contains(link.first) && !bodies[link.first].is_wall) cluster.insert(link.second);
      if (cluster.contains(link.second) && !bodies[link.second].is_wall) cluster.insert(link.first);
    }
  }
  return cluster;
}

// Passes up to `most` of an impulse on from a body to one that lacks some, forward through any contact or back through
// one that has passed some already. Returns how much. This is one step of Ford and Fulkerson's maximum flow.
Wide pass_on(std::size_t from, Wide most, std::map<std::size_t, Wide>& excess, Links& links, Group& reached) {
  if (!excess.contains(from) || !reached.insert(from).second) return 0;
  if (excess[from] < 0) {
    const Wide taken = std::min(most, -excess[from]);
    excess[from] += taken;
    return taken;
  }
  for (auto& [link, impulse] : links) {
    Wide passed = 0;
    if (link.first == from) impulse += passed = pass_on(link.second, most, excess, links, reached);
    if (link.second == from && impulse > 0)
      impulse -= passed = pass_on(link.first, std::min(most, impulse), excess, links, reached);
    if (passed > 0) return passed;
  }
  return 0;
}

struct Solver {
  const std::vector<Body>& bodies;
  const Links& links;
  std::vector<Fixed>& velocities;
  int mass_shift = 0;  // keeps sums of impulses within 128 bits

  Wide mass(std::size_t body) const { return std::max<Fixed>(bodies[body].mass >> mass_shift, 1); }

  // Which of the group end faster than `cut`? Each hands the momentum that it has above that speed to those ahead.
  // Where some is left over, that body ends faster, and so does all that it pushes.
  Group faster_than(Fixed cut, const Group& group) const {
    constexpr Wide without_limit = Wide{1} << 118;
    std::map<std::size_t, Wide> excess;
    for (const std::size_t i : group) {
      const Wide twice_above = 2 * (velocities[i] - cut) - 1;  // the cut lies half way to the next speed
      excess[i] = bodies[i].is_wall ? (cut < 0 ? without_limit : -without_limit) : mass(i) * twice_above;
    }
    Links flow = links;
    Group faster;
    for (const std::size_t i : group) {
      while (excess[i] > 0 && !faster.contains(i)) {
        Group reached = faster;
        const Wide passed = pass_on(i, excess[i], excess, flow, reached);
        excess[i] -= passed;
        if (passed == 0) faster = reached;
      }
    }
    return faster;
  }

  // The group is known to end between two speeds. It is cut at the speed that it would have as one body, and each side
  // is a smaller problem of the same kind.
  void solve(const Group& group, Fixed least, Fixed most) const {
    if (group.empty() || least == most) {
      for (const std::size_t i : group) velocities[i] = least;
      return;
    }
    Wide all_mass = 0;
    Wide momentum = 0;
    for (const std::size_t i : group) {
      all_mass += mass(i);
      momentum += mass(i) * velocities[i];
    }
    const bool has_wall = bodies[*group.rbegin()].is_wall;  // walls come last
    const auto cut = static_cast<Fixed>(std::clamp<Wide>(has_wall ? 0 : momentum / all_mass, least, most - 1));
    const Group faster = faster_than(cut, group);
    Group slower = group;
    std::erase_if(slower, [&](std::size_t i) { return faster.contains(i); });
    solve(faster, cut + 1, most);
    solve(slower, least, cut);
  }
};

void stop_closing(const std::vector<Body>& bodies, const Links& links, std::vector<Fixed>& velocities) {
  for (const auto& [link, impulse] : links) {
    const auto [low, high] = link;
    const Fixed closing = velocities[low] - velocities[high];
    if (closing <= 0) continue;
    const Group cluster = cluster_of(std::min(low, high), bodies, links);
    if (cluster.size() == 2 && !bodies[*cluster.rbegin()].is_wall) {
      // The textbook case: two bodies, which keep their momentum.
      velocities[high] += core::share(closing, bodies[low].mass, bodies[low].mass + bodies[high].mass);
      velocities[low] = velocities[high];
      continue;
    }
    std::uint64_t heaviest = 0;
    for (const std::size_t i : cluster)
      heaviest = std::max<std::uint64_t>(heaviest, bodies[i].is_wall ? 0 : bodies[i].mass);
    const Solver solver{bodies, links, velocities, static_cast<int>(std::bit_width(heaviest >> 46))};
    solver.solve(cluster, -core::fastest, core::fastest);
  }
}

}  // namespace

std::vector<Fixed> solve_impacts(const std::vector<Body>& bodies, int axis, const Touches& touches, Presses& presses,
                                 std::int64_t when) {
  std::map<Pair, int> signs;
  for (const auto& [pair, normal] : touches) {
    if (normal.axis == axis) signs[pair] = normal.sign > 0 ? 1 : -1;
  }
  for (const auto& [pair, pressed] : presses) {
    if (pressed.sign[axis] != 0) signs[pair] = pressed.sign[axis];
  }
  Links links;
  for (const auto& [pair, sign] : signs) links[low_and_high(pair, sign)] = 0;
  std::vector<Fixed> velocities(bodies.size());
  std::ranges::transform(bodies, velocities.begin(), [&](const Body& body) { return body.velocity[axis]; });
  stop_closing(bodies, links, velocities);

  // A blow runs from a body that lost speed to one that gained some, through bodies that ended at one speed. A wall
  // can stand for either end, but not for both. Every contact on the way has pressed.
  enum End : std::uint8_t { Nothing, Wall, Mover };
  std::vector<End> source(bodies.size());
  std::vector<End> sink(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    source[i] = bodies[i].is_wall ? Wall : velocities[i] < bodies[i].velocity[axis] ? Mover : Nothing;
    sink[i] = bodies[i].is_wall ? Wall : velocities[i] > bodies[i].velocity[axis] ? Mover : Nothing;
  }
  for (bool spreads = true; std::exchange(spreads, false);) {
    for (const auto& [pair, sign] : signs) {
      const auto [low, high] = low_and_high(pair, sign);
      if (velocities[low] != velocities[high]) continue;
      if (!bodies[high].is_wall && source[high] < source[low]) source[high] = source[low], spreads = true;
      if (!bodies[low].is_wall && sink[low] < sink[high]) sink[low] = sink[high], spreads = true;
      const bool passes_blow =
          source[low] != Nothing && sink[high] != Nothing && (source[low] == Mover || sink[high] == Mover);
      if (passes_blow) press(presses, pair, Normal::along(axis, sign), when);
    }
  }
  return velocities;
}

}  // namespace tickcheck::reference::plain
