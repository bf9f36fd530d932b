// Bullet 3, set up as its manual advises.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry bullet_entry();

}  // namespace tickcheck
