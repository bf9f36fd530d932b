// What a worker can be asked to do with a target.
#pragma once

#include <memory>
#include <string>

#include "search/assignment.hpp"
#include "targets/targets.hpp"

namespace tickcheck::fuzz {

inline constexpr int most_memory_mb = 2048;

// Runs libFuzzer until the status asks it to stop.
int search(const Assignment& assignment);
// These two take the status's input.
int try_input(const Assignment& assignment);
int shrink_input(const Assignment& assignment);
// As a file of seeds: few and short inputs, of the corpus and the seeds, that between them reach all that those do.
std::string pack_seeds(const Assignment& assignment);

// Null unless the name is a canary's.
std::unique_ptr<Target> make_canary(std::string_view name);

}  // namespace tickcheck::fuzz
