#pragma once

#include "scenes/scene.hpp"
#include "tickcheck/engine.hpp"

namespace tickcheck::bench {

struct SnapshotCost {
  double save_ns = 0;
  double restore_ns = 0;
};

// Medians, of a world some ticks old. Throws std::runtime_error if a step after a restore differs from the first.
SnapshotCost measure_snapshots(const BenchScene& scene, LinkedEngine& engine);

}  // namespace tickcheck::bench
