// Every engine that comes with tickcheck.
#pragma once

#include "engines/host/catalog.hpp"

namespace tickcheck {

Catalog builtin_catalog();

}  // namespace tickcheck
