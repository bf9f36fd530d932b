// A one-way platform must hold a body that comes from above. It is judged in its own frame, so it may move.
#pragma once

#include "checks/tunneling/pair.hpp"

namespace tickcheck {

// Whether the body stays over the platform in this tick, and aimed at its top or went through it.
bool may_land_on(const Motion& motion, const PairMove& pair);

std::optional<Violation> falls_through_platform(const Motion& motion, const PairMove& pair);

}  // namespace tickcheck
