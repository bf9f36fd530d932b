// Collision recipes, each exactly as it is usually taught. Their faults are the point: do not mend them.
#pragma once

#include <set>
#include <utility>

#include "engines/samples/textbook/world.hpp"

namespace tickcheck::textbook {

enum class Collision { Discrete, Swept, Substep, SpeedCap };

// Pairs that collided, the lower id first.
using Hits = std::set<std::pair<BodyId, BodyId>>;

Hits move_and_collide(World& world, Collision collision, double dt_s);

}  // namespace tickcheck::textbook
