// What libFuzzer is told of a case: the counters of the instrumented code, and counters of our own for traits.
#pragma once

#include <cstdint>
#include <span>

#include "targets/target.hpp"

namespace tickcheck::fuzz {

// One for each edge of the code that reports coverage.
std::span<std::uint8_t> edge_counters();

class CounterGuide final : public Guide {
 public:
  void note(std::uint64_t trait) override;
  void forget_coverage() override;
};

}  // namespace tickcheck::fuzz
