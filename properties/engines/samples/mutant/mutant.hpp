// A small engine that is correct until one of its faults is switched on. It measures what the properties can catch.
#pragma once

#include "engines/host/entry.hpp"
#include "engines/samples/mutant/fault.hpp"

namespace tickcheck {

// Its option `fault` is "none", or a name from one of the lists in fault.hpp.
EngineEntry mutant_entry();

}  // namespace tickcheck
