#include <gmock/gmock.h>

#include "helpers/reference_with.hpp"
#include "model/features.hpp"

namespace tickcheck {
namespace {

using testing::Contains;
using testing::Field;

Body mover(BodyId id, double x, double speed = 0) {
  return {.id = id, .box = {{x, 0}, {4, 4}}, .velocity = {speed, 0}};
}

TEST(ReferenceAdapter, TheGreetingFollowsTheOptions) {
  EXPECT_EQ(reference_with()->greeting().features, all_features());
  EXPECT_EQ(reference_with()->greeting().limits.max_speed, 1e6);
  EXPECT_EQ(reference_with({{"collision", "substep"}})->greeting().limits.max_speed, 20'000);
  EXPECT_EQ(reference_with({{"loop", "lockstep"}})->greeting().clock, ClockKind::CatchUp);
  EXPECT_EQ(reference_with({{"loop", "clamped-variable-step"}})->greeting().clock, ClockKind::Variable);
  EXPECT_EQ(reference_with({{"render", "extrapolate"}})->greeting().render, RenderKind::Extrapolate);
  EXPECT_FALSE(reference_with({{"loop", "vsync"}})->greeting().has(Feature::Render));
}

TEST(ReferenceAdapter, ThreadsAreAWholeNumberInRange) {
  EXPECT_EQ(reference_with({{"threads", "64"}})->options().at("threads"), "64");
  for (const char* bad : {"", "0", "65", "-1", "2.5", "two", "99999999999"})
    EXPECT_THROW(reference_with({{"threads", bad}}), InputError) << bad;
}

TEST(ReferenceAdapter, PressesAndTickInputsActInListOrder) {
  const Input set_by_press{.frame = 2, .id = 1, .action = Action::Velocity, .value = {10, 0}};
  const Input add_by_press{.frame = 1, .id = 1, .action = Action::Impulse, .value = {1, 0}};
  const Input add_in_tick{.tick = 1, .id = 1, .action = Action::Impulse, .value = {100, 0}};
  const auto speed_after = [](std::vector<Input> inputs) {
    const Scenario scenario{.bodies = {mover(1, 0)}, .inputs = std::move(inputs), .frames_ms = {{1, 1, 50}}};
    return reference_with()->run(scenario).ticks.back().bodies.at(0).velocity.value().x;
  };
  EXPECT_EQ(speed_after({set_by_press, add_in_tick, add_by_press}), 111);
  EXPECT_EQ(speed_after({add_in_tick, set_by_press, add_by_press}), 11);
  EXPECT_EQ(speed_after({add_by_press, add_in_tick, set_by_press}), 10);
}

TEST(ReferenceAdapter, ReportsUpdatesAndTheStateOfAnAi) {
  Scenario scenario{.bodies = {mover(1, 0), mover(2, 100)}, .ticks = 1};
  scenario.bodies[0].ai = Ai{.target = 2};
  const Tick tick = reference_with()->run(scenario).ticks.at(0);
  EXPECT_THAT(tick.bodies, Contains(AllOf(Field(&BodyState::state, "chase"), Field(&BodyState::animation, "chase"))));
  EXPECT_THAT(tick.events, Contains(Field(&Event::type, EventType::Update)));
  EXPECT_THAT(reference_with({{"updates", "off"}})->run(scenario).ticks.at(0).events, testing::IsEmpty());
}

TEST(ReferenceAdapter, ARewindInTheMiddleOfAFrameSpendsTheRestOfIt) {
  const Scenario scenario{.tick_hz = 100, .bodies = {mover(1, 0, 100)}, .frames_ms = {{55}}, .rewinds = {{3, 1}}};
  const Trace trace = reference_with()->run(scenario);
  ASSERT_EQ(trace.ticks.size(), 5);
  EXPECT_EQ(trace.ticks[4], trace.ticks[2]);
  EXPECT_NEAR(trace.frames.at(0).render.at(0).position.x, 2.5, 1e-6);
}

TEST(ReferenceAdapter, TheSpeedCapFitsAWallThinnerThanItsLimits) {
  const Body wall{.id = 2, .kind = Kind::Static, .box = {{10, -50}, {0.01, 100}}};
  const Scenario scenario{.bodies = {mover(1, 0, 1e5), wall}, .ticks = 60};
  EXPECT_NEAR(reference_with({{"collision", "speed-cap"}})->run(scenario).ticks.back().bodies.at(0).position.x, 6,
              1e-3);
}

}  // namespace
}  // namespace tickcheck
