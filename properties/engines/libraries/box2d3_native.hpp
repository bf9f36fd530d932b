// Box2D 3, linked into the program and set up as its manual advises.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry box2d3_native_entry();

}  // namespace tickcheck
