#include "measure/snapshot_cost.hpp"

#include <stdexcept>

#include "measure/audit.hpp"
#include "measure/median.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck::bench {
namespace {

std::uint64_t hash_after_step(Simulation& simulation) {
  simulation.step();
  Tick tick;
  simulation.read(tick);
  return state_hash(tick.bodies);
}

}  // namespace

SnapshotCost measure_snapshots(const BenchScene& scene, LinkedEngine& engine) {
  const std::unique_ptr<Simulation> simulation = engine.create(scene.scenario);
  for (int tick = 1; tick < scene.first_timed_tick; ++tick) simulation->step();
  std::vector<double> save_ns;
  std::vector<double> restore_ns;
  for (int round = 0; round < 7; ++round) {
    const Stopwatch saving;
    const std::any snapshot = simulation->save();
    save_ns.push_back(saving.nanoseconds());
    const std::uint64_t expected = hash_after_step(*simulation);
    const Stopwatch restoring;
    simulation->restore(snapshot);
    restore_ns.push_back(restoring.nanoseconds());
    if (hash_after_step(*simulation) != expected) throw std::runtime_error("a restored world steps differently");
  }
  return {median(save_ns), median(restore_ns)};
}

}  // namespace tickcheck::bench
