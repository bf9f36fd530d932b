// Which benchmarks there are.
#pragma once

#include <vector>

#include "program/suite.hpp"

namespace tickcheck::bench {

// step/SCENE/ENGINE
void add_step_benchmarks(Suite& suite, const std::vector<Contender>& contenders);

// collision/, broadphase/, threads/, worst/ and snapshot/. The catalog holds the reference.
void add_reference_benchmarks(Suite& suite, const Catalog& catalog);

// check/all/ENGINE
void add_check_benchmark(Suite& suite, const Catalog& catalog, const std::string& engine);

}  // namespace tickcheck::bench
