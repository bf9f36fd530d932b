// A large world does not fit in the cache, so the loops over it ask for their items some way ahead. Unless these
// functions are inlined, g++ drops them as having no effect.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

namespace tickcheck::reference::core {

inline constexpr std::size_t cache_line = 64;
inline constexpr std::size_t prefetch_distance = 24;

template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item& item) {
  const char* const bytes = reinterpret_cast<const char*>(&item);
  for (std::size_t offset = 0; offset + 1 < sizeof item; offset += cache_line) __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + sizeof item - 1);
}

// For a loop over all of a list. The processor's own prefetching starts afresh on each page.
template <class Item>
[[gnu::always_inline]] inline void prefetch_ahead(std::span<Item> list, const std::type_identity_t<Item>& item) {
  if (list.data() + list.size() - &item <= static_cast<std::ptrdiff_t>(prefetch_distance)) return;
  const char* const bytes = reinterpret_cast<const char*>(&item + prefetch_distance);
  for (std::size_t offset = 0; offset < sizeof item; offset += cache_line) __builtin_prefetch(bytes + offset);
}

}  // namespace tickcheck::reference::core
