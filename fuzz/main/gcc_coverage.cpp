// g++ has no counters for coverage. It calls a function in every block, and that one counts as clang's code would.
// libFuzzer has a function of the same name, which refuses to work, so the linker is told to wrap it.
#include <cstdint>
#include <iterator>

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __sanitizer_cov_8bit_counters_init(std::uint8_t* begin, std::uint8_t* end);

namespace {

[[gnu::used, gnu::section("__sancov_cntrs")]] alignas(64) std::uint8_t block_counters[1 << 16];

[[gnu::constructor]] void show_counters_to_libfuzzer() {
  __sanitizer_cov_8bit_counters_init(std::begin(block_counters), std::end(block_counters));
}

}  // namespace

// The distance to the counters is the same wherever the program is loaded. Two calls are more than 4 bytes apart.
extern "C" void __wrap___sanitizer_cov_trace_pc() {
  const auto place = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  ++block_counters[(place - reinterpret_cast<std::uintptr_t>(block_counters)) / 4 % std::size(block_counters)];
}

// libFuzzer has no use for comparisons of floating-point numbers, which only g++ reports.
extern "C" void __sanitizer_cov_trace_cmpf(float /*left*/, float /*right*/) {}
extern "C" void __sanitizer_cov_trace_cmpd(double /*left*/, double /*right*/) {}
// NOLINTEND(bugprone-reserved-identifier)
