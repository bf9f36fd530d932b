// Worlds that begin at rest.
#pragma once

#include <optional>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

// The axis along which gravity pulls. Nothing if there is none, or if it is slanted.
std::optional<int> gravity_axis(Vec2 gravity);

// Whether the wall holds the body up: they touch exactly, with the body's middle over the wall.
bool stands_on(const Body& body, const Body& wall, Vec2 gravity);

// Whether no body can move until an input comes. All are still and apart, and those that could fall stand on walls.
bool begins_at_rest(const Scenario& scenario);

// The ticks at the start in which no body can move, in any kind of loop. A pause of a few ticks counts as none.
int resting_ticks(const Scenario& scenario);

}  // namespace tickcheck
