// The velocities on one axis of a small cluster of bodies in contact, all at once and exactly.
//
// They are those that change the kinetic energy least (Gauss's principle), given that no body runs into the one ahead
// and that friction has its limits. There is only one such answer, so it favours no side and no body.
//
// This is isotonic regression with a total-variation term. Which bodies end faster than a given speed is a minimum cut,
// and each side of the cut is then a smaller problem of the same kind (Hochbaum, 2001).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/union_find.hpp"
#include "collision/respond/motions.hpp"

namespace tickcheck::reference::core {

struct Constraint {
  enum class Type : std::uint8_t {
    Contact,       // `a` goes no faster than `b`
    Wall,          // `a` meets one of its speed limits
    Friction,      // between `a` and `b`
    WallFriction,  // between `a` and a wall that moves at `wall_speed`
  };

  Type type = Type::Contact;
  bool violated = false;  // the two are closing, or sliding
  NodeIndex a = 0;
  NodeIndex b = 0;  // `a` again, if there is no other
  Fixed restitution = 0;
  Fixed wall_speed = 0;
  Wide most_impulse = 0;  // of friction, as speed times mass
};

class ExactSolver {
 public:
  // A cluster is a set of movable bodies that constraints join. Minimum cuts are too slow for one larger than this.
  static constexpr std::uint32_t most_bodies = 32;

  explicit ExactSolver(Motions& motions) : motions_(motions) {}

  void clear();
  void add(const Constraint& constraint) {
    if (join(constraint.a, constraint.b) <= most_bodies) constraints_.push_back(constraint);
  }
  // Solves the clusters that have a violated constraint. It leaves to the caller those that are too large, and those
  // that are one plain collision. A cluster rebounds by the greatest restitution in it (Moreau's impact law).
  // If `start` is given, a cluster is solved from those velocities and not from its present ones.
  void solve(int axis, std::span<const SpeedLimits> limits, std::span<const Fixed> start = {});
  bool has_solved(NodeIndex node) { return clusters_[root(node)].solved; }

 private:
  using Set = std::uint32_t;  // a bit for each member of the cluster at hand

  struct Cluster {
    NodeIndex parent = 0;
    std::uint32_t size = 1;
    std::uint32_t last_constraint = none;
    std::uint8_t member = most_bodies;  // the node's place in members_, once it has one
    bool violated = false;
    bool solved = false;
  };

  struct Member {
    NodeIndex node = 0;
    Fixed mass = 0;
    Fixed velocity = 0;
    Fixed least = 0;
    Fixed most = 0;
    Wide pull = 0;    // by friction with members that are known to end faster, less that with slower ones
    Wide excess = 0;  // twice the impulse that it must lose to go no faster than the cut at hand
    Set open = 0;     // the members to which it can pass more
  };

  // The velocities that a set of members may still end with.
  struct Interval {
    Fixed least = 0;
    Fixed most = 0;
  };

  struct Cut {
    Fixed speed = 0;
    bool is_mean = false;  // no force jumps anywhere in the interval
  };

  NodeIndex root(NodeIndex node) {
    return find_root(node, [this](NodeIndex at) -> NodeIndex& { return clusters_[at].parent; });
  }

  // Returns the size of the cluster that has both.
  std::uint32_t join(NodeIndex a, NodeIndex b) {
    const NodeIndex first = root(a);
    const NodeIndex second = root(b);
    const NodeIndex larger = choose(clusters_[first].size < clusters_[second].size, second, first);
    const NodeIndex other = choose(larger == first, second, first);
    clusters_[other].parent = larger;
    return clusters_[larger].size += choose(first == second, 0U, clusters_[other].size);
  }

  void load(std::uint32_t last_constraint, std::span<const SpeedLimits> limits);
  void divide(Set set, Interval interval);
  Cut choose_cut(Set set, Interval interval) const;
  void build_network(Set set, Interval interval, Fixed cut);
  Set find_faster(Set set);
  std::optional<Fixed> speed_as_one(Set set, Fixed cut) const;
  void send(std::uint32_t from, std::uint32_t to, Wide flow);
  Set pass_on_excess(std::uint32_t source, Set set);

  Motions& motions_;
  std::vector<Constraint> constraints_;
  std::vector<std::uint32_t> earlier_constraints_;  // of each constraint: the one before it in its cluster
  std::vector<Cluster> clusters_;                   // a union-find forest of the nodes

  // The cluster at hand. Its constraints name members, and not nodes.
  int axis_ = 0;
  Fixed restitution_ = 0;
  bool any_friction_ = false;
  std::vector<Member> members_;
  std::vector<Constraint> edges_;
  std::array<std::array<Wide, most_bodies>, most_bodies> capacity_;  // that is left, from one member to another
};

}  // namespace tickcheck::reference::core
