// The first phase of collision: list who may meet. Prevents `order-independence` faults: nothing is moved while pairs
// are being found, so the answer for one pair cannot depend on which pair came before it.
#include "plain/plain.hpp"

namespace tickcheck::reference::plain {

// Every pair is tested. Prevents `no-tunneling` faults: each box is stretched over its whole move, and resolution only
// ever shortens a move, so a pair that is not listed cannot meet.
std::vector<Pair> find_pairs(const std::vector<Body>& bodies) {
  std::vector<Pair> pairs;
  // Walls come last in the list, and two walls make no pair.
  for (std::size_t a = 0; a < bodies.size() && !bodies[a].is_wall; ++a) {
    for (std::size_t b = a + 1; b < bodies.size(); ++b) {
      // Prevents `no-dead-updates` faults: with no pair, the dead neither block nor hurt.
      if (bodies[a].dead || bodies[b].dead) continue;
      const Aabb reach_a = bodies[a].box.swept(bodies[a].move);
      const Aabb reach_b = bodies[b].box.swept(bodies[b].move);
      if (core::gap(reach_a, reach_b, 0) <= core::skin && core::gap(reach_a, reach_b, 1) <= core::skin)
        pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

// The pairs that share a stretch of a face now. Corners do not count, or the next tile of a floor would be in the way.
Touches find_touches(const std::vector<Body>& bodies, const std::vector<Pair>& pairs) {
  Touches touches;
  for (const Pair& pair : pairs) {
    const Aabb& a = bodies[pair.first].box;
    const Aabb& b = bodies[pair.second].box;
    if (core::adjoin(a, b)) touches[pair] = core::normal_between(a, b);
  }
  return touches;
}

}  // namespace tickcheck::reference::plain
