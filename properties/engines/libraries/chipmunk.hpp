// Chipmunk2D 7, set up as its manual advises.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry chipmunk_entry();

}  // namespace tickcheck
