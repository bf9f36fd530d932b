// The reference against itself: every broadphase gives the same bits, and so does a world restored from a snapshot.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engines/host/catalog.hpp"
#include "engines/reference/convert.hpp"
#include "engines/reference/reference_engine.hpp"
#include "generate/cases.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"
#include "targets/targets.hpp"
#include "targets/world_target.hpp"
#include "tickcheck/reference/world.hpp"

namespace tickcheck::fuzz {
namespace {

// In the order of the reference's enumerators.
constexpr std::array<const char*, 3> collision_names = {"swept", "substep", "speed-cap"};
constexpr std::array<const char*, 3> broadphase_names = {"grid", "quadtree", "brute"};

void play_tick(reference::World& world, const Scenario& scenario, int tick) {
  for (const Input& input : scenario.inputs) {
    if (input.tick == tick) world.submit(to_reference(input));
  }
  world.step();
}

void compare_with_restored(const Scenario& scenario, reference::Collision collision) {
  reference::World world(
      {.tick_hz = scenario.tick_hz, .gravity = to_reference(scenario.gravity), .collision = collision});
  for (const Body& body : scenario.bodies) world.spawn(to_reference(body));
  const int ticks = last_tick(scenario);
  for (int tick = 1; tick <= ticks / 2; ++tick) play_tick(world, scenario, tick);
  reference::World restored({.broadphase = static_cast<reference::Broadphase>(scenario.bodies.size() % 3)});
  restored.restore(world.snapshot());
  for (int tick = ticks / 2 + 1; tick <= ticks; ++tick) {
    play_tick(world, scenario, tick);
    play_tick(restored, scenario, tick);
    if (const auto difference = first_difference(world, restored)) {
      throw Failure("restored-differs", "after a restore, " + to_string(*difference));
    }
    expect(std::ranges::equal(world.events(), restored.events()), "restored-events",
           "a restored world has other events");
  }
  expect(world.hash() == restored.hash(), "restored-hash", "a restored world has another hash");
}

class DifferentialTarget final : public WorldTarget {
 public:
  DifferentialTarget() : WorldTarget({collision_names.begin(), collision_names.end()}) {
    const Catalog catalog{.engines = {reference_engine()}};
    for (std::size_t part = 0; part < collision_names.size(); ++part) {
      for (const char* broadphase : broadphase_names) {
        engines_[part].push_back(
            catalog.make("reference", {{"collision", collision_names[part]}, {"broadphase", broadphase}}));
      }
      greetings_[part] = engines_[part].front()->greeting();
    }
  }

 private:
  const Greeting& greeting(std::size_t part) const override { return greetings_[part]; }

  Scenario generate(std::size_t part, std::uint64_t seed) const override {
    return generate_case({.seed = seed}, greetings_[part], {.frames_share = 0, .least_ticks = 2});
  }

  Outcome run_world(std::size_t part, const Scenario& scenario, Guide& /*guide*/) override {
    const Trace expected = engines_[part].front()->run(scenario);
    for (std::size_t other = 1; other < broadphase_names.size(); ++other) {
      const Trace trace = engines_[part][other]->run(scenario);
      if (trace == expected) continue;
      const auto tick = std::ranges::mismatch(trace.ticks, expected.ticks).in1 - trace.ticks.begin() + 1;
      throw Failure(fmt::format("{}-differs", broadphase_names[other]),
                    fmt::format("with collision={}, tick {} differs between the broadphases grid and {}",
                                collision_names[part], tick, broadphase_names[other]));
    }
    compare_with_restored(scenario, static_cast<reference::Collision>(part));
    return {.status = CaseStatus::Exercised, .trace_entries = 2 * trace_size(scenario)};
  }

  std::array<std::vector<std::unique_ptr<Engine>>, collision_names.size()> engines_;
  std::array<Greeting, collision_names.size()> greetings_;
};

}  // namespace

std::unique_ptr<Target> make_differential_target() { return std::make_unique<DifferentialTarget>(); }

}  // namespace tickcheck::fuzz
