// How correct a world is at one instant.
#pragma once

#include <cstdint>
#include <span>

#include "scenes/scene.hpp"

namespace tickcheck::bench {

struct Audit {
  int tick = 0;
  int escaped = 0;              // outside the room, not finite, or missing
  double worst_overlap_px = 0;  // the deepest penetration of two bodies that should collide
  std::uint64_t hash = 0;
  std::int64_t heap_bytes = 0;  // held by the world; 0 if that is not known
};

// Of every position and velocity, whatever their order.
std::uint64_t state_hash(std::span<const BodyState> bodies);

// Throws std::runtime_error for a body that is not the scene's.
Audit audit(const BenchScene& scene, std::span<const BodyState> bodies, int tick);

// The first tick, the last, and every fifth to thirtieth between them: an audit takes longer than many a step.
bool is_audited(const BenchScene& scene, int tick);

}  // namespace tickcheck::bench
