// The large and the long cases: they come, they keep to an engine's limits, and the judges still see their action.
#include <gtest/gtest.h>

#include <map>

#include "engines/samples/mutant/mutant.hpp"
#include "generate/conform.hpp"
#include "generate/reach.hpp"
#include "model/edit.hpp"
#include "model/features.hpp"
#include "model/rest.hpp"
#include "model/timing.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck {
namespace {

using Way = Enlargement::Way;

constexpr Way all_ways[] = {Way::Walls, Way::Tiles,  Way::Movers, Way::Volley,
                            Way::Churn, Way::Inputs, Way::Rest,   Way::Rally};

std::int64_t first_index_of(Way way, std::int64_t from = 256) {
  while (!enlargement_of({.index = from}) || enlargement_of({.index = from})->way != way) ++from;
  return from;
}

int size_of(const Scenario& world) {
  return std::max({count_bodies(world), static_cast<int>(world.inputs.size()), last_tick(world)});
}

TEST(LargeCases, AreASmallShareAndGrowWithTheRun) {
  std::map<Way, int> largest;
  int large = 0;
  auto expect_after = [&, index = std::int64_t{0}](std::int64_t cases, int size) mutable {
    for (; index < cases; ++index) {
      const std::optional<Enlargement> enlargement = enlargement_of({.index = index});
      large += enlargement ? 1 : 0;
      if (enlargement) largest[enlargement->way] = std::max(largest[enlargement->way], enlargement->size);
    }
    for (const Way way : all_ways) EXPECT_EQ(largest[way], size) << cases;
    EXPECT_LE(large, cases / 25);
  };
  expect_after(64, 0);
  expect_after(1000, 256);
  expect_after(2000, 1024);
  expect_after(5000, 4096);
  expect_after(20'000, 16'384);
}

TEST(LargeCases, GetPastTheirSizeInEveryPropertyAndEveryWay) {
  const Greeting engine{.features = all_features(), .limits = {.max_speed = 1e6, .max_coordinate = 1e6}};
  for (const Property* property : builtin_properties()) {
    for (const Way way : all_ways) {
      int past = 0;
      for (std::uint64_t seed = 0; seed < 4; ++seed) {
        past += size_of(property->generate({.seed = seed, .index = first_index_of(way)}, engine)) >= 256 ? 1 : 0;
      }
      EXPECT_GE(past, 3) << property->name() << ", way " << static_cast<int>(way);
    }
  }
}

TEST(LargeCases, KeepToNarrowGreetingsAndAreLargeAllTheSame) {
  const Greeting narrow[] = {
      {},
      {.features = all_features(),
       .tolerance = 1,
       .limits = {.max_speed = 900, .min_speed = 30, .min_size = 3, .max_coordinate = 2000, .grid = 1}},
      {.features = {Feature::Loop}, .limits = {.max_speed = 2000}, .fixed = {.gravity = Vec2{0, 980}}},
      {.features = all_features(), .limits = {.max_size = 32, .max_movers = 1}},
      {.features = all_features(), .clock = ClockKind::Variable}};
  for (const Greeting& engine : narrow) {
    int cases = 0;
    int large = 0;
    for (const Way way : all_ways) {
      for (std::uint64_t seed = 0; seed < 8; ++seed, ++cases) {
        const Scenario world = find_property("no-tunneling")->generate({seed, nullptr, first_index_of(way)}, engine);
        EXPECT_TRUE(is_fair_case(world, engine)) << &engine - narrow << ", way " << static_cast<int>(way);
        large += size_of(world) >= 256 ? 1 : 0;
      }
    }
    EXPECT_GE(large, cases * 3 / 4) << &engine - narrow;
  }
}

TEST(LargeCases, LetBodiesRestOnFloorsEvenForAnEngineWithASpeedLimit) {
  const Greeting engine{.features = {Feature::Gravity}, .limits = {.max_speed = 2000, .max_coordinate = 5000}};
  int resting = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Scenario world =
        find_property("no-tunneling")->generate({seed, nullptr, first_index_of(Way::Rest, 1024)}, engine);
    resting += world.gravity.y >= 100 && resting_ticks(world) > 1000 ? 1 : 0;
  }
  EXPECT_GE(resting, 10);
}

// Each of these faults is in the staged action, which a judge must therefore have looked at.
TEST(LargeCases, StillShowAPlainFaultInEveryWay) {
  for (const auto& [name, fault] :
       {std::pair("no-tunneling", "walls-unswept"), std::pair("no-phantom-hits", "still-axis-unchecked"),
        std::pair("sensors-fire", "sensors-unswept"), std::pair("input-latency", "impulse-after-move")}) {
    const Property& property = *find_property(name);
    const auto engine = mutant_entry().make({{"fault", fault}});
    for (const Way way : all_ways) {
      const auto fails = [&](std::uint64_t seed) {
        const Scenario world = property.generate({seed, nullptr, first_index_of(way), 40}, engine->greeting());
        return evaluate(property, *engine, engine->greeting(), world).failed();
      };
      std::uint64_t seed = 0;
      while (seed < 40 && !fails(seed)) ++seed;
      EXPECT_LT(seed, 40U) << name << ", way " << static_cast<int>(way);
    }
  }
}

}  // namespace
}  // namespace tickcheck
