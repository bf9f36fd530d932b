// The fuzzer: the whole command line, linked with libFuzzer, and one more command by which a campaign puts it to work.
#pragma once

#include <span>

#include "engines/host/catalog.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

// The whole of a `main`. Link it with tickcheck_link_fuzzer, and name it NAME_fuzz, for the program NAME or NAME_check.
int run_fuzzer(int argc, char** argv, const Catalog& catalog, std::span<const Property* const> properties);

}  // namespace tickcheck
