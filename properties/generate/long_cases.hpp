// Putting off the action of a staged world.
#pragma once

#include "generate/case_config.hpp"
#include "generate/cases.hpp"

namespace tickcheck {

// Px a tick: plain to see, and slow.
double gentle_step(const CaseConfig& config);

// The bodies begin still, and are set going by inputs of the first tick.
void turn_velocities_into_inputs(Scenario& world, Dice& dice);

// The movers are spawned once `wait` ticks have run. Needs the feature `spawn`.
void spawn_action_after(Scenario& world, int wait);

// The movers stay still for `wait` ticks. Under gravity, those in the air get ledges to stand on, with ids from
// `first_id` on. Where that cannot be done, gravity goes, if the engine lets it.
void rest_before_action(Scenario& world, int wait, BodyId first_id, const CaseConfig& config);

// Puts off the action for `size` ticks or up to four times as many, and gives their number.
int add_rest(Scenario& world, int size, const CaseConfig& config, Theme theme);
// Likewise, while one more body runs from wall to wall, and so has a new contact every few ticks.
int add_rally(Scenario& world, int size, const CaseConfig& config);

}  // namespace tickcheck
