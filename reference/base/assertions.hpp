// Checks of the library's own invariants. They cost nothing unless the CMake option TICKCHECK_ASSERTIONS is on.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace tickcheck::reference::core {

inline constexpr bool assertions_enabled = TICKCHECK_ASSERTIONS != 0;

[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: the reference broke its invariant `%s`\n", file, line, condition);
  std::abort();
}

}  // namespace tickcheck::reference::core

#define TICKCHECK_ASSERT(...) \
  (assertions_enabled && !(__VA_ARGS__) ? fail_assertion(#__VA_ARGS__, __FILE__, __LINE__) : void())
