// The reference implementation as an engine under test.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry reference_engine();

}  // namespace tickcheck
