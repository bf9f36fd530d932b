// Which benchmarks there are.
#pragma once

#include <string_view>
#include <vector>

#include "program/suite.hpp"

namespace tickcheck::bench {

// step/SCENE/ENGINE
void add_step_benchmarks(Suite& suite, const std::vector<Contender>& contenders);

// collision/, broadphase/, threads/, worst/ and snapshot/. The catalog holds the reference.
void add_reference_benchmarks(Suite& suite, const Catalog& catalog);

// check/all/ENGINE
void add_level_benchmarks(Suite& suite, const std::vector<Contender>& contenders);
void add_check_benchmark(Suite& suite, const Catalog& catalog, const std::string& engine);

// fuzz/worlds/reference and fuzz/worlds/process, if the fuzzer is built. The engine in another process is the
// reference, in this program when that is given `answer_command` alone.
void add_fuzz_benchmarks(Suite& suite, const Catalog& catalog);
inline constexpr std::string_view answer_command = "answer-scenarios";

}  // namespace tickcheck::bench
