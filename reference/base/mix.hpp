// The step of every hash in the library.
#pragma once

#include <cstdint>

namespace tickcheck::reference::core {

inline constexpr std::uint64_t hash_of_nothing = 0x243F6A8885A308D3U;

// It is one-to-one in the word, so a change to any single word always changes the result.
inline std::uint64_t mix_in(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29);
}

}  // namespace tickcheck::reference::core
