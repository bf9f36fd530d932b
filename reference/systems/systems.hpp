// The built-in systems, apart from the two of collision. Each passes over the dead.
#pragma once

#include "world/state.hpp"
#include "world/workers.hpp"

namespace tickcheck::reference::core {

void apply_inputs(State& state);
void think(State& state);
// Updates velocities and works out each body's move, which the resolver then makes.
void plan_moves(State& state, Workers& workers);
void deal_damage(State& state);
// Kills those whose hp has run out.
void bury_the_doomed(State& state);
void animate(State& state);
void clean_up(State& state);

}  // namespace tickcheck::reference::core
