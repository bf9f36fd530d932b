// What libFuzzer is told of a case: the counters of the instrumented code, and counters of our own for traits.
#pragma once

#include <cstdint>
#include <span>

#include "campaign/search_history.hpp"
#include "targets/target.hpp"

namespace tickcheck::fuzz {

// Whether libFuzzer is shown the numbers that the running case compares. Only the optimised fuzzer heeds it.
inline bool traces_comparisons = true;

// One for each edge of the code that reports coverage.
std::span<std::uint8_t> edge_counters();

// Both are about the case that has just run. With `weighs_counts`, it is new to reach an edge far more or less often.
bool is_new_to(const SearchHistory& history, bool weighs_counts);
void add_to_history(SearchHistory& history, bool weighs_counts);

class CounterGuide : public Guide {
 public:
  void note(std::uint64_t trait) override;
  void forget_coverage() override;
};

}  // namespace tickcheck::fuzz
