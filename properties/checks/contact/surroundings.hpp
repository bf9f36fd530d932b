// Sorts what is near a mover into flat faces, where the right response is known, and corners, where it is not.
#pragma once

#include <span>

#include "checks/contact/step.hpp"
#include "checks/judging/motion.hpp"

namespace tickcheck {

// Two places in one run may each be off by the tolerance, in opposite directions.
inline double contact_slack(const Timeline& timeline) { return 2 * timeline.slack(); }

// Fills in the faces, the corners and the overlap of steps[mover]. Every step has its ends and its free move already.
// An overlap up to `allowed_depth` px counts as a touch.
void find_surroundings(const Motion& motion, std::span<Step> steps, int mover, double allowed_depth);

}  // namespace tickcheck
