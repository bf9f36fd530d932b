// The benchmark program, for any set of engines.
#pragma once

#include "engines/catalog/catalog.hpp"

namespace tickcheck::bench {

// Returns the exit status. Ratios are against the catalog's `reference`, if it has one.
int run_program(int argc, char** argv, const Catalog& catalog);

}  // namespace tickcheck::bench
