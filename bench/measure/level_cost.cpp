#include "measure/level_cost.hpp"

#include <cmath>
#include <set>

#include "engines/reference/convert.hpp"
#include "measure/heap.hpp"
#include "measure/median.hpp"
#include "support/stopwatch.hpp"
#include "tickcheck/reference/history.hpp"

namespace tickcheck::bench {
namespace {

constexpr int level_movers = 22;
constexpr int level_rounds = 101;
constexpr int rewound_ticks = 8;

// Tiles from all over the map, each once: the stride is a prime.
BodyId tile_to_remove(const Scenario& level, std::int64_t turn) {
  return 1 + turn * 7919 % (std::ssize(level.bodies) - level_movers);
}

template <class Work>
double nanoseconds_of(const Work& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.nanoseconds();
}

class RolledBackLevel {
 public:
  explicit RolledBackLevel(const Scenario& level) : level_(level), world_({.gravity = to_reference(level.gravity)}) {
    for (const Body& body : level.bodies) world_.spawn(to_reference(body));
    for (int tick = 0; tick < 2 * rewound_ticks; ++tick) take_tick(false);
  }

  const reference::World& world() const { return world_; }

  void take_tick(bool removes_tile) {
    if (removes_tile) world_.kill(world_.find(tile_to_remove(level_, world_.tick())));
    world_.step();
    history_.keep(world_);
  }

  double rewind_ns(bool removes_tiles) {
    for (int tick = 0; tick < rewound_ticks; ++tick) take_tick(removes_tiles);
    const std::uint64_t before = world_.hash();
    const double ns = nanoseconds_of([&] {
      history_.rewind(world_, world_.tick() - rewound_ticks);
      for (int tick = 0; tick < rewound_ticks; ++tick) take_tick(removes_tiles);
    });
    if (world_.hash() != before) throw std::runtime_error("a rewound world steps differently");
    return ns;
  }

 private:
  const Scenario& level_;
  reference::World world_;
  reference::History history_{std::size_t{2} * level_rounds};
};

}  // namespace

Scenario tile_level(int tiles) {
  constexpr double side = 16;
  const int columns = static_cast<int>(std::sqrt(tiles));
  Scenario level{.gravity = {0, 980}};
  for (int tile = 0; tile < tiles; ++tile) {
    const int row = tile / columns;
    level.bodies.push_back({tile + 1, Kind::Static, {{side * (tile % columns), side * row}, {side, side}}});
  }
  // They stay on the map for as long as any measurement takes.
  for (int mover = 0; mover < level_movers; ++mover)
    level.bodies.push_back({tiles + mover + 1, Kind::Dynamic, {{100 + 2.5 * side * mover, -14}, {12, 14}}, {4, 0}});
  return level;
}

double measure_tile_removal_ns(const Scenario& level, LinkedEngine& engine) {
  const std::unique_ptr<Simulation> simulation = engine.create(level);
  for (int tick = 0; tick < 10; ++tick) simulation->step();
  std::vector<double> times(level_rounds);
  for (int round = 0; round < level_rounds; ++round) {
    const Input removal{.id = tile_to_remove(level, round), .action = Action::Kill};
    times[round] = nanoseconds_of([&] {
      simulation->apply(removal);
      simulation->step();
    });
  }
  return median(times);
}

RollbackCost measure_rollback(const Scenario& level) {
  const auto median_of = [&](const auto& measure) {
    RolledBackLevel rolled_back(level);
    std::vector<double> values(level_rounds);
    for (double& value : values) value = measure(rolled_back);
    return median(values);
  };
  std::set<std::uint64_t> hashes;
  const RollbackCost cost{.rewind_ns = median_of([](RolledBackLevel& each) { return each.rewind_ns(false); }),
                          .changing_rewind_ns = median_of([](RolledBackLevel& each) { return each.rewind_ns(true); }),
                          .hash_ns = median_of([&](RolledBackLevel& each) {
                            each.take_tick(true);
                            std::uint64_t hash = 0;
                            const double ns = nanoseconds_of([&] { hash = each.world().hash(); });
                            hashes.insert(hash);
                            return ns;
                          }),
                          .history_bytes = median_of([](RolledBackLevel& each) {
                            const std::int64_t before = heap_bytes();
                            each.take_tick(true);
                            return static_cast<double>(heap_bytes() - before);
                          })};
  if (hashes.size() != level_rounds) throw std::runtime_error("two ticks have one hash");
  return cost;
}

}  // namespace tickcheck::bench
