#pragma once

#include <cstdint>
#include <string_view>

namespace tickcheck {

// FNV-1a, of 32 or 64 bits. Seeds and the names of stored files come from it, so std::hash, which may differ from one
// build to the next, will not do.
template <typename Hash>
constexpr Hash fnv1a(std::string_view bytes) {
  static_assert(sizeof(Hash) == 4 || sizeof(Hash) == 8);
  constexpr auto prime = static_cast<Hash>(sizeof(Hash) == 4 ? 0x01000193 : 0x100000001B3);
  auto hash = static_cast<Hash>(sizeof(Hash) == 4 ? 0x811C9DC5 : 0xCBF29CE484222325);
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * prime;
  return hash;
}

}  // namespace tickcheck
