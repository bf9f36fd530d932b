#include "systems/systems.hpp"

namespace tickcheck::reference::core {

void animate(State& state) {
  if (!state.any_ai) return;
  for (const Body& body : state.bodies.movers.list) {
    if (!body.has_ai || body.dead) continue;
    state.emit_update(body, "animation");
    Brain& brain = state.bodies.brains[body.slot];
    const Wide played = brain.clip_seconds + state.step_length.times(state.time_rate(body));
    brain.clip_seconds = brain.clip == brain.state ? saturate(played, longest_clip) : 0;
    brain.clip = brain.state;
  }
}

}  // namespace tickcheck::reference::core
