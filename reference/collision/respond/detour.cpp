#include "collision/respond/detour.hpp"

namespace tickcheck::reference::core {

// Calls visit(node, gap).
template <class Visit>
void Surroundings::for_each_in_the_way(const Aabb& from, Normal heading, Fixed most, Visit visit) const {
  for (const std::uint32_t index : pairs_) {
    const Pair& pair = graph_.pairs[index];
    const Node& other = graph_.nodes[pair.a == node_ ? pair.b : pair.a];
    const Fixed apart = gap(from, other.box, heading);
    if (pair.sensor || apart < -skin || apart >= most || !overlap_on(from, other.box, heading.across())) continue;
    if (graph_.is_solid(pair, pair.a == node_ ? heading : heading.reversed())) visit(other, std::max<Fixed>(apart, 0));
  }
}

Fixed Surroundings::room(const Aabb& from, Normal heading, Fixed most, Counting counting) const {
  for_each_in_the_way(from, heading, most, [&](const Node& other, Fixed apart) {
    if (counting == Counting::AllSolids || other.kind != Kind::Dynamic) most = std::min(most, apart);
  });
  return most;
}

// The only shifts worth trying are those that just clear one of the walls in the way.
Detour Surroundings::find_detour(Normal heading, Fixed distance, std::array<Fixed, 2> reach) const {
  std::array<Detour, 2> best{};
  const Fixed straight = room(box(), heading, distance, Counting::Walls);
  std::array<std::pair<Fixed, Fixed>, 2> merits{{{straight + skin, 0}, {straight + skin, 0}}};
  for_each_in_the_way(box(), heading, distance, [&](const Node& wall, Fixed /*apart*/) {
    for (const int way : {0, 1}) {
      const Normal side = Normal::along(heading.across(), 2 * way - 1);
      const Fixed length = -gap(box(), wall.box, side.reversed());
      if (wall.kind == Kind::Dynamic || length > reach[way] + skin) continue;
      if (room(box(), side, length, Counting::AllSolids) < length - skin) continue;
      Aabb shifted = box();
      shifted.shift(along(side, length));
      const std::pair merit(room(shifted, heading, distance, Counting::Walls), -length);
      if (merit <= merits[way]) continue;
      merits[way] = merit;
      best[way] = {side, length};
    }
  });
  return merits[0] == merits[1] ? Detour{} : best[merits[0] > merits[1] ? 0 : 1];
}

bool Surroundings::is_on_lift(const Bodies& bodies, Normal down) const {
  bool found = false;
  for_each_in_the_way(box(), down, skin + 1, [&](const Node& ground, Fixed /*apart*/) {
    found = found || (ground.kind == Kind::Kinematic && !bodies[ground.ref].bouncy);
  });
  return found && !bodies[graph_.nodes[node_].ref].bouncy;
}

}  // namespace tickcheck::reference::core
