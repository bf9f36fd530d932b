#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

const Body walker = mover(1, {0, 0, 4, 4}, {600, 0});
const Scenario killing{.bodies = {walker, mover(2, {25, 0, 4, 4})}, .inputs = {kill(2, 2)}, .ticks = 3};
const Trace buried = ticks({{at(1, 10, 0), at(2, 25, 0)}, {at(1, 20, 0)}, {at(1, 30, 0)}});

std::string dead(const Trace& trace, const Scenario& scenario = killing) {
  return outcome("no-dead-updates", {{scenario, trace}});
}

TEST(NoDeadUpdates, AcceptsAKillWithOrWithoutItsEvent) {
  EXPECT_EQ(dead(buried), "held");
  EXPECT_EQ(
      dead(saying(buried, 2,
                  {{EventType::Update, 2, 0, "Input"}, {EventType::Died, 2}, {EventType::Update, 2, 0, "cleanup"}})),
      "held");
}

TEST(NoDeadUpdates, RejectsLeavingLateOrEarly) {
  EXPECT_EQ(dead(ticks({{at(1, 10, 0), at(2, 25, 0)}, {at(1, 20, 0), at(2, 25, 0)}, {at(1, 30, 0)}})),
            "outlives-death");
  EXPECT_EQ(dead(path(1, {{10, 0}, {20, 0}, {30, 0}})), "dies-early");
  EXPECT_EQ(dead(ticks({{at(1, 10, 0), at(2, 25, 0)}, {}, {}})), "vanishes");
}

TEST(NoDeadUpdates, RejectsAnythingThatTheDeadDo) {
  EXPECT_EQ(dead(saying(buried, 2, {{EventType::Update, 2, 0, "ai"}})), "dead-updated");
  EXPECT_EQ(dead(saying(buried, 3, {{EventType::Damage, 2, 1}})), "dead-emits");
  EXPECT_EQ(dead(saying(buried, 3, {{EventType::Contact, 1, 2}})), "dead-emits");
  EXPECT_EQ(dead(saying(buried, 2, {{EventType::Died, 2}, {EventType::Died, 2}})), "dies-twice");
}

TEST(NoDeadUpdates, LetsABodyHitBackInTheTickOfItsDeathButNotLiveAtZero) {
  const Scenario fight{.bodies = {harmful(walker, 1), harmful(mortal(mover(2, {10, 0, 4, 4}), 1), 1)}, .ticks = 1};
  const Trace won = path(1, {{6, 0}});
  EXPECT_EQ(dead(saying(won, 1, {{EventType::Damage, 1, 2}, {EventType::Died, 2}, {EventType::Damage, 2, 1}}), fight),
            "held");
  EXPECT_EQ(dead(saying(won, 1, {{EventType::Damage, 1, 2}}), fight), "dies-unreported");
  EXPECT_EQ(dead(ticks({{at(1, 6, 0), {.id = 2, .position = {10, 0}, .hp = 0}}}), fight), "lives-without-hp");
}

TEST(NoDeadUpdates, RejectsASurvivorThatACorpseStopsOrThatMissesAStep) {
  const tickcheck::Run alone{{.bodies = {walker}, .ticks = 3}, path(1, {{10, 0}, {20, 0}, {30, 0}})};
  const auto survivor = [&](double second, double third) {
    return outcome("no-dead-updates",
                   {{killing, ticks({{at(1, 10, 0), at(2, 25, 0)}, {at(1, second, 0)}, {at(1, third, 0)}})}, alone});
  };
  EXPECT_EQ(survivor(20, 30), "held");
  EXPECT_EQ(survivor(20, 21), "survivor-disturbed");
  EXPECT_EQ(survivor(10, 20), "survivor-disturbed");
}

TEST(NoDeadUpdates, AcceptsASurvivorThatMetTheBodyWhileItLived) {
  Scenario late = killing;
  late.inputs = {kill(4, 2)};
  late.ticks = 4;
  const Trace stopped =
      ticks({{at(1, 10, 0), at(2, 25, 0)}, {at(1, 20, 0), at(2, 25, 0)}, {at(1, 21, 0), at(2, 25, 0)}, {at(1, 21, 0)}});
  const tickcheck::Run alone{{.bodies = {walker}, .ticks = 4}, path(1, {{10, 0}, {20, 0}, {30, 0}, {40, 0}})};
  EXPECT_EQ(outcome("no-dead-updates", {{late, stopped}, alone}), "held");
}

TEST(NoDeadUpdates, RejectsASurvivorOnAFloorThatACorpseStops) {
  const Body floor = wall(3, {-50, 4, 200, 4});
  Scenario on_floor = killing;
  on_floor.bodies.push_back(floor);
  const tickcheck::Run alone{{.bodies = {walker, floor}, .ticks = 3}, path(1, {{10, 0}, {20, 0}, {30, 0}})};
  Trace stopped = buried;
  stopped.ticks[2].bodies[0].position.x = 21;
  EXPECT_EQ(outcome("no-dead-updates", {{on_floor, buried}, alone}), "held");
  EXPECT_EQ(outcome("no-dead-updates", {{on_floor, stopped}, alone}), "survivor-disturbed");
}

TEST(NoDeadUpdates, RejectsABodyThatHangsWhereItsFloorWas) {
  const Scenario trapdoor{.gravity = {0, 3600},
                          .bodies = {mover(1, {0, 0, 4, 4}), wall(2, {-50, 4, 100, 4})},
                          .inputs = {kill(2, 2)},
                          .ticks = 4};
  EXPECT_EQ(dead(path(1, {{0, 0}, {0, 1}, {0, 3}, {0, 6}}), trapdoor), "held");
  EXPECT_EQ(dead(path(1, {{0, 0}, {0, 0}, {0, 0}, {0, 0}}), trapdoor), "held-by-the-dead");
}

TEST(NoDeadUpdates, AnAiMayStopOrDriftOnButNotHuntTheDead) {
  const Scenario hunt{.bodies = {with(walker, &Body::ai, Ai{.target = 2, .speed = 600}), mover(2, {45, 0, 4, 4})},
                      .inputs = {kill(2, 2)},
                      .ticks = 5};
  const auto hunter = [&](const std::vector<double>& xs, const std::string& state) {
    Trace trace = ticks({{at(1, 10, 0), at(2, 45, 0)}});
    for (const double x : xs) trace.ticks.push_back({.bodies = {{.id = 1, .position = {x, 0}, .state = state}}});
    return dead(trace, hunt);
  };
  EXPECT_EQ(hunter({10, 10, 10, 10}, "idle"), "held");
  EXPECT_EQ(hunter({20, 30, 40, 50}, "idle"), "held");
  EXPECT_EQ(hunter({10, 10, 10, 10}, "Chasing"), "chases-the-dead");
  EXPECT_EQ(hunter({20, 30, 30, 30}, ""), "chases-the-dead");
}

TEST(NoDeadUpdates, LeavesAnInputThatActsEarlyToAnotherProperty) {
  Scenario haunted = killing;
  haunted.inputs.push_back(impulse(3, 2, {60, 0}));
  Trace early = buried;
  early.ticks[0].bodies[1].position.x = 26;
  EXPECT_EQ(outcome("no-dead-updates", {{haunted, early}, {killing, buried}}), "held");
}

TEST(NoDeadUpdates, RejectsAnInputToTheDeadThatReachesAnother) {
  Scenario haunted = killing;
  haunted.inputs.push_back(impulse(3, 2, {60, 0}));
  Trace nudged = buried;
  nudged.ticks[2].bodies[0].position.x = 31;
  EXPECT_EQ(outcome("no-dead-updates", {{haunted, nudged}, {killing, buried}}), "input-reaches-another");
  EXPECT_EQ(outcome("no-dead-updates", {{haunted, buried}, {killing, buried}}), "held");
}

}  // namespace
}  // namespace tickcheck::sketch
