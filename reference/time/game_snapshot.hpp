// A game's snapshot: the loop's state, wrapped around the world's own snapshot.
#pragma once

#include <span>

#include "tickcheck/reference/loop.hpp"
#include "tickcheck/reference/snapshot.hpp"

namespace tickcheck::reference {

struct UnpackedGame {
  Loop loop;
  std::span<const std::byte> world;
};

Bytes pack_game(const Loop& loop, std::span<const std::byte> world);
// The loop is `present` with the saved state. Throws BadSnapshot.
UnpackedGame unpack_game(std::span<const std::byte> snapshot, const Loop& present);

}  // namespace tickcheck::reference
