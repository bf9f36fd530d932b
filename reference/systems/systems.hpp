// The built-in systems, apart from the two of collision. Each passes over the dead.
#pragma once

#include "base/workers.hpp"
#include "world/state.hpp"

namespace tickcheck::reference::core {

void apply_inputs(State& state);
void think(State& state);
// Updates velocities and works out each body's move, which the resolver then makes.
void plan_moves(State& state, Workers& workers);
void deal_damage(State& state);
// Kills those whose hp has run out.
void kill_those_out_of_hp(State& state);
void animate(State& state);
void clean_up(State& state);

}  // namespace tickcheck::reference::core
