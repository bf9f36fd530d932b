#include "collision/respond/riders.hpp"

#include <algorithm>

namespace tickcheck::reference::core {

bool Riders::carry(State& state) {
  const Normal down = state.down();
  if (!down) return false;
  chain_.build_from_touches(graph_, graph_.all_pairs(), down.axis);
  platforms_.assign(graph_.nodes.size(), no_ref);
  bool any = false;
  chain_.walk(-down.sign, [&](const Link& link) {
    const Node& support = graph_.nodes[link.ahead(down.sign)];
    const NodeIndex rider = link.behind(down.sign);
    const Ref ref = support.kind == Kind::Kinematic ? support.ref : platforms_[link.ahead(down.sign)];
    if (ref == no_ref || platforms_[rider] != no_ref || graph_.nodes[rider].kind != Kind::Dynamic) return;
    const Body& platform = state.bodies[ref];
    const Body& body = state.bodies[graph_.nodes[rider].ref];
    const bool jumps = body.move[down.axis] * down.sign < std::min<Fixed>(platform.move[down.axis] * down.sign, 0);
    if (jumps || state.gravity_scale(body) <= 0 || platform.move == Vec{}) return;
    platforms_[rider] = ref;
    take_along(state, graph_.nodes[rider], platform);
    any = true;
  });
  return any;
}

// A rising platform pushes its rider later on. A sinking one is followed, and by a hair more, so that it is stood on.
void Riders::take_along(State& state, Node& rider, const Body& platform) {
  const Normal down = state.down();
  const int across = down.across();
  Body& body = state.bodies[rider.ref];
  const Fixed fall = std::max(body.move[down.axis] * down.sign, platform.move[down.axis] * down.sign + 1);
  body.move[down.axis] = body.box.confine(down.axis, fall * down.sign);
  body.move[across] = body.box.confine(across, body.move[across] + platform.move[across]);
  rider.carried_speed = saturate(multiply(platform.velocity[across], state.time_rate(platform)), fastest);
}

}  // namespace tickcheck::reference::core
