// libFuzzer's hooks for comparisons took a sixth of a campaign, though only some mutations use what they record. The
// linker puts these in front of them, and they pass a comparison on only when it is wanted.
#include <cstdint>

#include "search/counters.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define TICKCHECK_GATE(hook, Left, Right)                                                      \
  extern "C" void __real___sanitizer_cov_trace_##hook(Left, Right);                            \
  extern "C" void __wrap___sanitizer_cov_trace_##hook(Left left, Right right) {                \
    if (tickcheck::fuzz::traces_comparisons) __real___sanitizer_cov_trace_##hook(left, right); \
  }

TICKCHECK_GATE(cmp2, std::uint16_t, std::uint16_t)
TICKCHECK_GATE(cmp4, std::uint32_t, std::uint32_t)
TICKCHECK_GATE(cmp8, std::uint64_t, std::uint64_t)
TICKCHECK_GATE(const_cmp2, std::uint16_t, std::uint16_t)
TICKCHECK_GATE(const_cmp4, std::uint32_t, std::uint32_t)
TICKCHECK_GATE(const_cmp8, std::uint64_t, std::uint64_t)
TICKCHECK_GATE(switch, std::uint64_t, std::uint64_t*)

// libFuzzer learns no words from comparisons of single bytes, which are mostly of flags.
extern "C" void __wrap___sanitizer_cov_trace_cmp1(std::uint8_t /*left*/, std::uint8_t /*right*/) {}
extern "C" void __wrap___sanitizer_cov_trace_const_cmp1(std::uint8_t /*left*/, std::uint8_t /*right*/) {}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
