// The benchmark program, for any set of engines. Both functions return the exit status.
#pragma once

#include <functional>
#include <memory>

#include "engines/host/catalog.hpp"

namespace tickcheck::bench {

// The catalog holds the reference.
int run_program(int argc, char** argv, const Catalog& catalog);

// One engine, beside the reference.
int run_program(int argc, char** argv, const std::function<std::unique_ptr<Engine>(const Options&)>& make_engine);

}  // namespace tickcheck::bench
