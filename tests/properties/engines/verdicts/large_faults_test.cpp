// Faults of another class than those in mutant_test.cpp: no world of four bodies and a few ticks shows them. A default
// check must catch each, and shrink it to the very size at which it begins.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <map>

#include "engines/samples/mutant/mutant.hpp"
#include "generate/reach.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"
#include "properties/engines/verdicts/verdicts.hpp"
#include "runner/case_supply.hpp"
#include "runner/shrink_size.hpp"

namespace tickcheck::sketch {
namespace {

std::unique_ptr<Engine> engine_with_fault(std::string_view fault) {
  return mutant_entry().make({{"fault", std::string(fault)}});
}

int walls_in(const Scenario& world) { return count_bodies(world) - count_movers(world); }
int inputs_in(const Scenario& world) { return static_cast<int>(world.inputs.size()); }
int spawns_in(const Scenario& world) { return count_bodies(world) - static_cast<int>(world.bodies.size()); }
int ticks_rewound(const Scenario& world) { return world.rewinds.at(0).after_tick - world.rewinds.at(0).to_tick; }

int enters_in(const Scenario& world) {
  int enters = 0;
  for (const Tick& tick : engine_with_fault("none")->run(world).ticks) {
    enters = std::max(enters, static_cast<int>(std::ranges::count(tick.events, EventType::Enter, &Event::type)));
  }
  return enters;
}

// The body may need some more ticks to get through the wall that was missing.
int first_tick_that_differs(const Scenario& world) {
  const std::vector<Tick> right = engine_with_fault("none")->run(world).ticks;
  const std::vector<Tick> wrong = engine_with_fault("rebuild-loses-walls")->run(world).ticks;
  return static_cast<int>(std::ranges::mismatch(right, wrong).in1 - right.begin()) + 1;
}

struct LeastSize {
  int (*measure)(const Scenario&);
  int size = 0;
  int most_bodies = 4;
};

const std::map<std::string_view, LeastSize> least_sizes{
    {"cell-holds-64-walls", {walls_in, 65, 68}},
    {"tree-holds-1024-walls", {walls_in, 1025, 1028}},
    {"rebuild-loses-walls", {first_tick_that_differs, 600}},
    {"resting-body-sinks", {last_tick, 910}},  // 0.01 px, the tolerance
    {"list-holds-256-movers", {count_movers, 257, 260}},
    {"queue-holds-256-inputs", {inputs_in, 257}},
    {"handles-wrap", {spawns_in, 257, 260}},
    {"tick-counter-wraps", {last_tick, 1024}},
    {"sleeper-ignores-inputs", {last_tick, 601}},
    {"buffer-holds-64-enters", {enters_in, 65, 68}},
    {"history-holds-256-ticks", {ticks_rewound, 257}},
};

class LargePlantedFault : public testing::TestWithParam<mutant::FaultInfo> {};

TEST_P(LargePlantedFault, IsCaughtAndShrunkToItsLeastSize) {
  const Property& property = *find_property(GetParam().property);
  constexpr double no_limit = std::numeric_limits<double>::infinity();
  const CheckResult result = check(property, *engine_with_fault(GetParam().name),
                                   {.shrink_seconds = no_limit, .large_case_seconds = no_limit});
  ASSERT_TRUE(result.verdict == Verdict::Fail) << describe(result);
  const LeastSize& least = least_sizes.at(GetParam().name);
  EXPECT_EQ(least.measure(result.finding->scenarios.front()), least.size);
  EXPECT_LE(count_bodies(result.finding->scenarios.front()), least.most_bodies);
  EXPECT_TRUE(replay(property, *engine_with_fault("none"), *result.finding).verdict != Verdict::Fail);
}

// The first large case of a default run that fails.
Evaluation first_large_failure(const Property& property, Engine& engine, std::int64_t first_index) {
  const CheckSettings settings;
  const Greeting greeting = engine.greeting();
  const CaseSupply supply(property, greeting, settings);
  for (std::int64_t index = first_index; index < settings.cases; ++index) {
    if (!supply.enlargement_at(index)) continue;
    Evaluation tried = evaluate(property, engine, greeting, *supply.at(index, settings.reach).scenario);
    if (tried.failed()) return tried;
  }
  return {};
}

// Gives the number of tries.
int shrink_its_size(const Property& property, Engine& engine, Evaluation& best) {
  int tries = 0;
  shrink_size(best, false, [&](const Scenario& smaller) {
    if (count_movers(smaller) == 0 || duration(smaller) == 0) return false;
    ++tries;
    Evaluation tried = evaluate(property, engine, engine.greeting(), smaller);
    if (!tried.failed()) return false;
    best = std::move(tried);
    return true;
  });
  return tries;
}

TEST(LargeFinding, ComesToItsLeastSizeInFewTries) {
  const Property& property = *find_property("no-tunneling");
  const auto engine = engine_with_fault("tree-holds-1024-walls");
  Evaluation best = first_large_failure(property, *engine, 1024);
  ASSERT_TRUE(best.failed());
  EXPECT_LE(shrink_its_size(property, *engine, best), 60);
  EXPECT_EQ(walls_in(best.scenario()), 1025);
}

TEST(LargeFinding, LosesItsBulkAtOnceWhereSizeIsNotTheCause) {
  const Property& property = *find_property("no-tunneling");
  const auto engine = engine_with_fault("walls-unswept");
  Evaluation best = first_large_failure(property, *engine, 1024);
  ASSERT_TRUE(best.failed());
  EXPECT_LE(shrink_its_size(property, *engine, best), 30);
  EXPECT_LT(count_bodies(best.scenario()) + duration(best.scenario()), 50);
}

INSTANTIATE_TEST_SUITE_P(, LargePlantedFault,
                         testing::ValuesIn(large_mutant_faults().begin(), large_mutant_faults().end()),
                         [](const auto& fault) { return test_name(fault.param.name); });

}  // namespace
}  // namespace tickcheck::sketch
