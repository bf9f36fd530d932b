// Collision recipes, each exactly as it is usually taught. Their faults are the point: do not mend them.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck::textbook {

enum class Collision { Discrete, Swept, Substep, SpeedCap };

struct Entity : Body {
  Vec2 previous;  // where it was before the last step, for drawing
};

// Pairs that collided, the lower id first.
using Hits = std::set<std::pair<BodyId, BodyId>>;

Hits move_and_collide(std::vector<Entity>& entities, Collision collision, double dt_s);

}  // namespace tickcheck::textbook
