// What the process has allocated. Linking this replaces operator new.
#pragma once

#include <cstdint>

namespace tickcheck::bench {

// In use now, through malloc or new. It is 0 where the C library does not tell.
std::int64_t heap_bytes();

// Calls of operator new so far. Those of malloc are not counted.
std::int64_t allocations();

}  // namespace tickcheck::bench
