// Whatever a check finds in a library must be the library's doing, so each adapter is held to known answers.
#include <gmock/gmock.h>

#include <cmath>

#include "helpers/sketch.hpp"
#include "properties/engines/libraries/real_engine.hpp"

namespace tickcheck::sketch {
namespace {

class Adapter : public RealEngine {
 protected:
  Trace play(const Scenario& scenario) const { return engine->run(scenario); }
};
INSTANTIATE_TEST_SUITE_P(Linked, Adapter, linked_engines(), engine_name);
INSTANTIATE_TEST_SUITE_P(FullNpm, Adapter, npm_engines(), engine_name);

std::vector<Event> all_events(const Trace& trace) {
  std::vector<Event> events;
  for (const Tick& tick : trace.ticks) events.insert(events.end(), tick.events.begin(), tick.events.end());
  return events;
}

TEST_P(Adapter, GreetsByItsNameAndVersion) {
  EXPECT_EQ(engine->greeting().name, GetParam());
  EXPECT_THAT(engine->greeting().version, testing::ContainsRegex("^[0-9]+\\.[0-9]+"));
}

TEST_P(Adapter, SpeaksInPixelsFromTheTopLeftCorner) {
  const Scenario scenario{.gravity = {0, 3600}, .bodies = {mover(1, {10, 20, 8, 30}, {120, 0})}, .ticks = 2};
  const BodyState body = last(play(scenario), 1);
  EXPECT_NEAR(body.position.x, 14, 1e-3);
  EXPECT_NEAR(body.position.y, 22.5, 0.501);  // from 22 with no error of integration, to 23 in two whole steps
  EXPECT_NEAR(body.velocity->y, 120, 1e-3);
}

TEST_P(Adapter, ReachesTheSpeedThatItNamesAndNoMore) {
  const std::optional<double> limit = engine->greeting().limits.max_speed;
  for (const double speed : {limit.value_or(50'000), 100'000.0}) {
    const double moved = last(play({.bodies = {mover(1, {0, 0, 4, 4}, {speed, 0})}, .ticks = 1}), 1).position.x;
    EXPECT_NEAR(moved, limit.value_or(speed) / 60, 1e-2);
  }
}

TEST_P(Adapter, SlidesWithoutFrictionAndRestsWithinItsTolerance) {
  const Scenario scenario{
      .gravity = {0, 980}, .bodies = {wall(1, {0, 100, 500, 10}), mover(2, {0, 88, 10, 10}, {60, 0})}, .ticks = 120};
  const Vec2 end = last(play(scenario), 2).position;
  EXPECT_NEAR(end.x, 120, 0.02);
  EXPECT_NEAR(end.y, 90, tolerance());
}

TEST_P(Adapter, IsNotTurnedByAHitOffCentre) {
  const Scenario scenario{.bodies = {wall(1, {11, 90, 20, 20}), mover(2, {0, 0, 10, 100}, {60, 0})}, .ticks = 30};
  const Vec2 end = last(play(scenario), 2).position;
  EXPECT_LT(end.x, 1 + tolerance());
  EXPECT_NEAR(end.y, 0, 0.02);
}

TEST_P(Adapter, ABodyThatIsSteeredIntoAWallStaysOut) {
  Scenario scenario{.bodies = {wall(1, {10, -20, 40, 50}), mover(2, {0, 0, 10, 10})}, .ticks = 60};
  for (int tick = 1; tick <= scenario.ticks; ++tick) scenario.inputs.push_back({tick, 0, 2, Action::Velocity, {60, 0}});
  EXPECT_LT(last(play(scenario), 2).position.x, 1 + tolerance());
}

TEST_P(Adapter, MassIsTheBodysWhateverItsSize) {
  const Body heavy = with(mover(1, {0, 0, 8, 8}, {60, 0}), &Body::mass, 3);
  const Trace trace = play({.bodies = {heavy, mover(2, {12, 0, 40, 8})}, .ticks = 10});
  EXPECT_GT(last(trace, 2).velocity->x, 40);  // 45 if they stick together, and 30 if the masses were equal
  const auto first_hit = std::ranges::find_if(trace.ticks, [](const Tick& tick) { return !tick.events.empty(); });
  ASSERT_NE(first_hit, trace.ticks.end());
  EXPECT_THAT(first_hit->events, testing::ElementsAre(testing::Field(&Event::type, EventType::Contact)));
}

TEST_P(Adapter, BouncesRubsAndDragsIfItNamesMaterials) {
  if (GetParam() == "phaser") GTEST_SKIP() << "it does not";
  const auto speed_after = [&](double Body::* material, Vec2 gravity, Vec2 velocity) {
    const Body floor = with(wall(1, {-500, 20, 1000, 50}), material, 0.5);
    const Body body = with(mover(2, {0, 0, 20, 20}, velocity), material, 0.5);
    return *last(play({.gravity = gravity, .bodies = {floor, body}, .ticks = 30}), 2).velocity;
  };
  EXPECT_LT(speed_after(&Body::restitution, {}, {0, 300}).y, -70);  // some multiply the two restitutions
  EXPECT_LT(speed_after(&Body::friction, {0, 980}, {300, 0}).x, 200);
  EXPECT_NEAR(speed_after(&Body::drag, {}, {0, -300}).y, -300 * std::exp(-0.25), 1);
}

TEST_P(Adapter, UsesAllThirtyTwoLayersAndBothMasks) {
  const Body fence = with(wall(1, {20, -20, 30, 50}), &Body::layer, 1U << 31);
  const Body runner = mover(2, {0, 0, 8, 8}, {120, 0});
  const auto reach = [&](const Body& a, const Body& b) {
    return last(play({.bodies = {a, b}, .ticks = 20}), 2).position.x;
  };
  EXPECT_LT(reach(fence, runner), 15);
  EXPECT_NEAR(reach(fence, with(runner, &Body::mask, 1)), 40, 0.01);
  EXPECT_NEAR(reach(with(fence, &Body::mask, 2), runner), 40, 0.01);
}

TEST_P(Adapter, ASensorBlocksNothingAndADeathIsNoExit) {
  Scenario scenario{.bodies = {sensor(1, {12, -10, 30, 30}), mover(2, {0, 0, 8, 8}, {120, 0})}, .ticks = 30};
  const Trace passing = play(scenario);
  EXPECT_NEAR(last(passing, 2).position.x, 60, 0.01);
  EXPECT_EQ(all_events(passing), (std::vector<Event>{{EventType::Enter, 2, 1}, {EventType::Exit, 2, 1}}));
  scenario.inputs = {kill(10, 2)};
  const Trace dying = play(scenario);
  EXPECT_EQ(all_events(dying), (std::vector<Event>{{EventType::Enter, 2, 1}, {EventType::Died, 2}}));
  EXPECT_EQ(dying.ticks.at(9), (Tick{.events = {{EventType::Died, 2}}}));
}

TEST_P(Adapter, AnExitComesWithinATickOfLeavingByTheFarSide) {
  const double height = GetParam() == "havok" ? 8 : 10;  // Havok misses a body that starts at a sensor's very centre
  const Trace trace =
      play({.bodies = {sensor(2, {-1, 0, 10, 10}), mover(1, {0, 0, 8, height}, {-130, 0})}, .ticks = 7});
  EXPECT_EQ(count(trace, EventType::Exit), 1);
}

TEST_P(Adapter, InputsActInListOrderAndPassOverTheDead) {
  const Trace trace = play({.bodies = {mover(1, {0, 0, 8, 8})},
                            .inputs = {kill(1, 1), spawn(1, mover(2, {0, 0, 8, 8})), teleport(1, 2, {100, 0}),
                                       impulse(1, 2, {60, 0}), impulse(1, 1, {600, 0})},
                            .ticks = 1});
  EXPECT_EQ(trace.ticks.at(0).bodies.size(), 1U);
  EXPECT_NEAR(last(trace, 2).position.x, 101, 1e-3);
}

TEST_P(Adapter, WallsComeAndGo) {
  const Scenario scenario{.bodies = {wall(1, {10, -20, 10, 50}), mover(2, {0, 0, 8, 8}, {60, 0})},
                          .inputs = {kill(1, 1), spawn(5, wall(3, {28, -20, 30, 50}))},
                          .ticks = 23};
  EXPECT_NEAR(last(play(scenario), 2).position.x, 20, 1 + tolerance());
}

class ContinuousMode : public RealEngine {};
INSTANTIATE_TEST_SUITE_P(Linked, ContinuousMode, testing::Values("box2d", "box2d3-native", "bullet"), engine_name);
INSTANTIATE_TEST_SUITE_P(FullNpm, ContinuousMode, testing::Values("physx", "rapier", "box2d3"), engine_name);

TEST_P(ContinuousMode, KeepsAFastBodyFromPassingAnother) {
  const Scenario scenario{.bodies = {mover(1, {0, 0, 4, 4}, {3000, 0}), mover(2, {30, 0, 4, 4})}, .ticks = 1};
  const auto lead = [&](Engine& tried) {
    const Trace trace = tried.run(scenario);
    return last(trace, 1).position.x - last(trace, 2).position.x;
  };
  EXPECT_GT(lead(*engine), 0);
  EXPECT_LT(lead(*continuous()), 0);
}

TEST_P(ContinuousMode, StopsAtAThinWallUnlessItIsMaskedOut) {
  const auto reach = [&](std::uint32_t mask) {
    const Body shot = with(mover(2, {0, 0, 4, 4}, {3000, 0}), &Body::mask, mask);
    return last(continuous()->run({.bodies = {wall(1, {70, -50, 4, 100}), shot}, .ticks = 3}), 2).position.x;
  };
  EXPECT_LT(reach(all_layers), 67);
  EXPECT_NEAR(reach(2), 150, 0.01);
}

}  // namespace
}  // namespace tickcheck::sketch
