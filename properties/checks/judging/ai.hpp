// Whether an AI sees its target in time, and lets go of one that is dead. An engine names its own states.
#pragma once

#include "checks/judging/timeline.hpp"

namespace tickcheck {

// An AI that changes its state a tick or more after its target came well within sight, or hunts one that never has.
// `exercised` tells whether a target did come into sight.
Judgement judge_first_sighting(const Timeline& timeline, int hunter);

// An AI that goes on hunting, by its state or by its steering, once its target is dead.
// `exercised` tells whether any AI outlived its target.
Judgement judge_hunts_of_the_dead(const Timeline& timeline);

}  // namespace tickcheck
