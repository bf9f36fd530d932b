// The Open Dynamics Engine, set up as its manual advises.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry ode_entry();

}  // namespace tickcheck
