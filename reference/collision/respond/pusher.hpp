// Clears dynamic bodies out of the way of the kinematics that ran into them, one direction at a time. A push passes
// from body to body, across gaps too, and ends at whatever does not give: what is then still in the way is crushed.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/detect/contact_graph.hpp"
#include "world/space.hpp"

namespace tickcheck::reference::core {

class Pusher {
 public:
  explicit Pusher(ContactGraph& graph) : graph_(graph) {}

  // The bodies must be where their nodes are. It moves both, and may add to the graph. Tells whether it pushed.
  bool push(State& state, Space& space);

 private:
  // Distances are along the push.
  struct Load {
    Fixed asked = 0;       // if nothing resisted
    Fixed allowed = 0;     // by what lies ahead
    Fixed given = 0;       // by a kinematic or from behind
    bool opposed = false;  // a kinematic pushes it the other way, so it is crushed where it is
    bool lifted = false;  // by a one-way platform, which wins all the same: a body that sank into it would fall through
  };

  struct Obstacle {
    NodeIndex behind = 0;
    NodeIndex ahead = 0;
    Fixed gap = 0;
    bool sensor = false;
  };

  using Place = std::pair<Fixed, Ref>;

  void start_from_kinematics(const State& state);
  void ask(NodeIndex node, Fixed distance);
  void spread(State& state, Space& space);
  void look_ahead(State& state, Space& space, NodeIndex node);
  bool is_shield(const State& state, Ref pushed, Ref other, Fixed sight) const;
  void note_obstacle(const State& state, NodeIndex node, Ref other_ref);
  bool is_in_the_way(const State& state, Ref pushed, Ref other) const;
  void share_out();
  void apply(State& state, Period period);
  Pair& pair_of(const Bodies& bodies, PairKey both);
  void merge_new_pairs();
  Place place_of(const Aabb& box, Ref ref) const { return {box.twice_centre(normal_.axis) * normal_.sign, ref}; }

  ContactGraph& graph_;
  Normal normal_;
  std::size_t sorted_pairs_ = 0;
  std::vector<PairKey> pushes_;  // sorted
  std::vector<Ref> pushers_;
  std::vector<Load> loads_;     // of each node
  std::vector<Place> waiting_;  // a heap, hindmost first
  std::vector<NodeIndex> pushed_;
  std::vector<Obstacle> obstacles_;  // hindmost first
};

}  // namespace tickcheck::reference::core
