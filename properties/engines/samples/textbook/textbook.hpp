// The game loop that tutorials teach, with the faults that come with it.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry textbook_entry();

}  // namespace tickcheck
