// A body that a kinematic body squeezes against a wall is reported `crushed`, once, and no other body is.
#pragma once

#include "checks/judging/timeline.hpp"

namespace tickcheck {

// Only a body that meets one mover at most is judged. `exercised` tells whether one was surely squeezed.
Judgement judge_crushes(const Timeline& timeline);

}  // namespace tickcheck
