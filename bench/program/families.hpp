// Which benchmarks there are.
#pragma once

#include <vector>

#include "program/suite.hpp"

namespace tickcheck::bench {

// step/SCENE/ENGINE
void add_step_benchmarks(Suite& suite, const std::vector<Contender>& contenders);

// collision/, broadphase/, threads/ and worst/. The catalog holds the reference.
void add_reference_benchmarks(Suite& suite, const Catalog& catalog);

}  // namespace tickcheck::bench
