#include "search/counters.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// The linker marks the ends of the section in which clang puts the counters.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] std::uint8_t __start___sancov_cntrs[];
extern "C" [[gnu::weak]] std::uint8_t __stop___sancov_cntrs[];
// NOLINTEND(bugprone-reserved-identifier)

namespace tickcheck::fuzz {
namespace {

// libFuzzer clears and reads all that is in this section.
[[gnu::used,
  gnu::section("__libfuzzer_extra_counters")]] alignas(64) std::uint8_t trait_counters[SearchHistory::trait_count];

constexpr std::uint8_t any_count = 0xF;

constexpr auto marks_of_counts = [] {
  std::array<std::uint8_t, 256> marks{};
  for (std::size_t count = 1; count < marks.size(); ++count)
    marks[count] = count == 1 ? 1 : count < 4 ? 2 : count < 16 ? 4 : 8;
  return marks;
}();

// Calls `visit` with the index and the value of each counter that is not zero. Most are, so it passes them by the word.
template <typename Visit>
void for_each_count(std::span<const std::uint8_t> counters, Visit visit) {
  constexpr std::size_t word_size = sizeof(std::uint64_t);
  constexpr std::uint64_t low_bits = 0x7F7F'7F7F'7F7F'7F7F;
  const std::size_t in_words = counters.size() / word_size * word_size;
  for (std::size_t start = 0; start < in_words; start += word_size) {
    std::uint64_t word = 0;
    std::memcpy(&word, &counters[start], word_size);
    if (word == 0) continue;
    // The top bit of each byte that is not zero.
    for (std::uint64_t tops = (((word & low_bits) + low_bits) | word) & ~low_bits; tops != 0; tops &= tops - 1) {
      const std::size_t byte = std::countr_zero(tops) / 8;
      const std::size_t index = start + (std::endian::native == std::endian::little ? byte : word_size - 1 - byte);
      visit(index, counters[index]);
    }
  }
  for (std::size_t index = in_words; index < counters.size(); ++index) {
    if (counters[index] != 0) visit(index, counters[index]);
  }
}

// Calls `visit` with each of the history's marks that lacks what the case has reached, and with the bit that it lacks.
template <typename History, typename Visit>
void for_each_news(History& history, bool weighs_counts, Visit visit) {
  for_each_count(edge_counters(), [&](std::size_t edge, std::uint8_t count) {
    auto& marks = history.edges[edge % SearchHistory::edge_count];
    const std::uint8_t wanted = weighs_counts ? marks_of_counts[count] : any_count;
    if ((marks.load(std::memory_order_relaxed) & wanted) == 0) visit(marks, marks_of_counts[count]);
  });
  for_each_count(trait_counters, [&](std::size_t trait, std::uint8_t count) {
    if (history.traits[trait].load(std::memory_order_relaxed) == 0) visit(history.traits[trait], count);
  });
}

}  // namespace

std::span<std::uint8_t> edge_counters() { return {__start___sancov_cntrs, __stop___sancov_cntrs}; }

bool is_new_to(const SearchHistory& history, bool weighs_counts) {
  bool is_new = false;
  for_each_news(history, weighs_counts, [&](const auto& /*marks*/, std::uint8_t /*mark*/) { is_new = true; });
  return is_new;
}

void add_to_history(SearchHistory& history, bool weighs_counts) {
  for_each_news(history, weighs_counts, [](auto& marks, std::uint8_t mark) { marks |= mark; });
}

// How often a trait shows says little, and would swell the corpus.
void CounterGuide::note(std::uint64_t trait) { trait_counters[trait % sizeof trait_counters] = 1; }

void CounterGuide::forget_coverage() { std::ranges::fill(edge_counters(), std::uint8_t{0}); }

}  // namespace tickcheck::fuzz
