// Box2D 2.4, set up as its manual advises.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry box2d_entry();

}  // namespace tickcheck
