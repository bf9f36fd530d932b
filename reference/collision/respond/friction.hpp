// Coulomb friction: a contact resists sliding by at most its coefficient times the impulse that it bore.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "collision/respond/motions.hpp"

namespace tickcheck::reference::core {

class Friction {
 public:
  Friction(const ContactGraph& graph, Motions& motions) : graph_(graph), motions_(motions) {}

  // Works out what each contact of the chain bore, once the velocities on its axis are settled.
  void weigh(const Chain& chain, int axis);
  // Applies friction at all the contacts weighed since the last call.
  void rub();

 private:
  struct Load {
    Wide impulse = 0;            // that the node passes on
    std::uint32_t bearers = 0;   // contacts that it presses on
    const Link* wall = nullptr;  // the roughest of them that does not give
  };

  struct Grip {
    Link link;
    Fixed slowing = 0;  // the relative speed that it can still take away
    Wide spare = 0;     // that as an impulse, in hold_columns
  };

  // A node that friction has stopped against a wall, directly or through others. Impulses are speed times mass.
  struct Hold {
    Grip* on_wall = nullptr;  // null unless it is held
    Wide spare = 0;           // the least that any grip on the way there can still bear
  };

  void hold_columns();
  void try_to_hold(Grip& grip, NodeIndex node, NodeIndex support);
  Hold& hold(NodeIndex node, const Grip& grip) { return holds_[node][grip.link.normal.axis]; }
  void find_bearers(const Chain& chain, int axis, int sign);
  void pass_on_loads(const Chain& chain, int sign);
  bool bears(const Link& link, int sign) const;
  Fixed coefficient(const Link& link) const;
  Fixed slowing(const Link& link, Wide impulse) const;

  const ContactGraph& graph_;
  Motions& motions_;
  std::vector<Load> loads_;  // of each node
  std::vector<Wide> borne_;  // by each link
  std::vector<Grip> grips_;
  std::vector<std::array<Hold, 2>> holds_;  // of each node, by the axis of the contact
};

}  // namespace tickcheck::reference::core
