// A world's state as bytes, and back.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "snapshot/words.hpp"
#include "world/state.hpp"

namespace tickcheck::reference::core {

inline constexpr std::uint64_t snapshot_magic = 0x444C524F574B4354;  // "TCKWORLD"
inline constexpr std::uint64_t snapshot_version = 2;                 // 1 lacks characters and the friction rule

Bytes write_snapshot(const State& state, std::span<const GameState> game_states);

struct Restored {
  State state;
  std::vector<std::span<const std::byte>> game_states;  // within the snapshot, one for each that was asked for
};

// Trusts nothing, since anyone can make a checksum right: what it returns is safe to step. Throws BadSnapshot.
Restored read_snapshot(std::span<const std::byte> bytes, WorldDef local, std::span<const GameState> game_states);

}  // namespace tickcheck::reference::core
