// Restitution. All the springy contacts that are closing bounce together, in one round. That may set others closing,
// which bounce in the next round, as in Newton's cradle (Smith and others, "Reflections on Simultaneous Impact").
#pragma once

#include <vector>

#include "collision/respond/axis_contacts.hpp"

namespace tickcheck::reference::core {

class Bounces {
 public:
  Bounces(ContactGraph& graph, Motions& motions, ExactSolver& exact)
      : graph_(graph), motions_(motions), exact_(exact) {}

  void apply(const State& state, AxisContacts& contacts);

 private:
  struct Spring {
    Link link;
    Fixed restitution = 0;
    Fixed threshold = 0;  // it does not bounce at this closing speed or less
  };

  struct Impact {
    const Spring* spring = nullptr;
    int wall_side = 0;  // the sign of the side on which the wall is, or 0 if both bodies move
  };

  void find_springs(const State& state, const AxisContacts& contacts);
  void find_impacts(const AxisContacts& contacts);
  Fixed closing(const AxisContacts& contacts, const Impact& impact) const;
  void bounce_together(const AxisContacts& contacts);
  void bounce_alone(const AxisContacts& contacts, const Impact& impact);

  ContactGraph& graph_;
  Motions& motions_;
  ExactSolver& exact_;
  std::vector<Spring> springs_;
  std::vector<Impact> impacts_;      // of the round at hand
  std::vector<SpeedLimits> limits_;  // of each node, by the walls that it strikes in that round
};

}  // namespace tickcheck::reference::core
