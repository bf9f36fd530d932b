// Whether a body's animation keeps up with the state of its AI.
#pragma once

#include "checks/judging/timeline.hpp"

namespace tickcheck {

// Names are the engine's own, so a lag shows only as an animation that changes a tick or more after the state did.
// `exercised` tells whether the state changed at all.
Judgement judge_animation(const Timeline& timeline, int mover);

}  // namespace tickcheck
