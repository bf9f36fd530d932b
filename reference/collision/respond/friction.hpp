// Coulomb friction: a contact resists sliding by at most its coefficient times the impulse that it bore.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "collision/respond/axis_contacts.hpp"

namespace tickcheck::reference::core {

class Friction {
 public:
  Friction(const ContactGraph& graph, Motions& motions, ExactSolver& exact)
      : graph_(graph), motions_(motions), exact_(exact) {}

  // Works out what each contact of the chain bore, once the velocities on its axis are settled.
  void weigh(const Chain& chain, int axis);
  // Applies the friction that acts along this axis, which is that of the contacts weighed on the other. It is solved
  // together with this axis's own contacts, since a body that is being pushed cannot be slowed alone.
  void apply(AxisContacts& along);

 private:
  struct Load {
    Wide impulse = 0;            // that the node passes on
    std::uint32_t bearers = 0;   // contacts that it presses on
    const Link* wall = nullptr;  // the roughest of them that does not give
  };

  // A contact that has friction.
  struct Grip {
    Link link;
    Fixed slowing = 0;  // the relative speed that it can still take away
    Wide spare = 0;     // that as an impulse
  };

  // A node that friction has stopped against a wall, directly or through others. Impulses are speed times mass.
  struct Hold {
    Grip* on_wall = nullptr;  // null unless it is held
    Wide spare = 0;           // the least that any grip on the way there can still bear
  };

  void solve_exactly(AxisContacts& along);
  void solve_in_rounds();
  void hold_columns();
  void try_to_hold(Grip& grip, NodeIndex node, NodeIndex support);
  bool slides(const Grip& grip) const { return grip.slowing > 0 && motions_.closing(grip.link, axis_) != 0; }
  Wide impulse_of(const Grip& grip) const;
  bool grips_better(const Link& link, const Link& other, int sign) const;
  void find_bearers(const Chain& chain, int axis, int sign);
  void pass_on_loads(const Chain& chain, int sign);
  bool bears(const Link& link, int sign) const;
  Fixed coefficient(const Link& link) const;
  Fixed slowing(const Link& link, Wide impulse) const;

  const ContactGraph& graph_;
  Motions& motions_;
  ExactSolver& exact_;
  int axis_ = 0;                            // along which friction is being applied
  std::vector<Load> loads_;                 // of each node
  std::vector<Fixed> pushes_;               // what the contacts along the axis added to each node's velocity
  std::vector<Wide> borne_;                 // by each link
  std::array<std::vector<Grip>, 2> grips_;  // by the axis along which they act
  std::vector<Hold> holds_;                 // of each node
};

}  // namespace tickcheck::reference::core
