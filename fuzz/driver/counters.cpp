#include "driver/counters.hpp"

#include <algorithm>

// The linker marks the ends of the section in which clang puts the counters.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] std::uint8_t __start___sancov_cntrs[];
extern "C" [[gnu::weak]] std::uint8_t __stop___sancov_cntrs[];
// NOLINTEND(bugprone-reserved-identifier)

namespace tickcheck::fuzz {
namespace {

// libFuzzer clears and reads all that is in this section.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(64) std::uint8_t trait_counters[1 << 14];

}  // namespace

std::span<std::uint8_t> edge_counters() { return {__start___sancov_cntrs, __stop___sancov_cntrs}; }

// How often a trait shows says little, and would swell the corpus.
void CounterGuide::note(std::uint64_t trait) { trait_counters[trait % sizeof trait_counters] = 1; }

void CounterGuide::forget_coverage() { std::ranges::fill(edge_counters(), std::uint8_t{0}); }

}  // namespace tickcheck::fuzz
