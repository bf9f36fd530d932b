#include "app/compare/envelope.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace tickcheck {
namespace {

// Stops the body at the wall, unless `passes` says that at this velocity it goes on as if there were none.
class ScriptedEngine final : public Engine {
 public:
  explicit ScriptedEngine(std::function<bool(Vec2 velocity)> passes) : passes_(std::move(passes)) {}

  Greeting greeting() const override { return hello; }

  Trace run(const Scenario& scenario) override {
    const Body& body = scenario.bodies.back();
    Vec2 position = body.box.position;
    Trace trace;
    for (int tick = 0; tick < scenario.ticks; ++tick) {
      position = position + body.velocity * (1 / scenario.tick_hz);
      for (int axis = 0; axis < 2 && !passes_(body.velocity); ++axis) {
        if (body.velocity[axis] > 0) position[axis] = std::min(position[axis], sinks - body.box.size[axis]);
        if (body.velocity[axis] < 0) position[axis] = std::max(position[axis], -sinks);
      }
      trace.ticks.push_back({.bodies = {{body.id, position, body.velocity}}});
    }
    return trace;
  }

  Greeting hello{.name = "scripted"};
  double sinks = 0;

 private:
  std::function<bool(Vec2)> passes_;
};

bool never(Vec2 /*velocity*/) { return false; }

EnvelopeRow one_wall(Engine& engine) { return measure_envelope(engine, {.thicknesses = {4}}).rows.at(0); }

TEST(Envelope, FindsTheThresholdInWhicheverDirectionItIs) {
  for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    ScriptedEngine engine([way](Vec2 velocity) { return velocity.x * way.x + velocity.y * way.y > 1000; });
    const SpeedBound safe = one_wall(engine).safe;
    EXPECT_NEAR(safe.speed, 995, 5);
    EXPECT_EQ(safe.barrier, SpeedBarrier::Tunneling);
  }
}

TEST(Envelope, DoesNotLookPastAFaultThatGoesAwayAgain) {
  ScriptedEngine engine([](Vec2 velocity) { return velocity.x > 500 && velocity.x < 900; });
  EXPECT_NEAR(one_wall(engine).safe.speed, 497, 3);
}

TEST(Envelope, TellsSinkingInFromCrossing) {
  ScriptedEngine engine([](Vec2 velocity) { return velocity.x > 1000; });
  engine.sinks = 0.5;
  const EnvelopeRow row = one_wall(engine);
  EXPECT_EQ(row.safe.speed, 0);
  EXPECT_NEAR(row.uncrossed.speed, 995, 5);
}

TEST(Envelope, SaysWhenItIsTheSearchOrTheLimitsThatEnd) {
  ScriptedEngine engine(never);
  EXPECT_EQ(one_wall(engine).safe.barrier, SpeedBarrier::TopOfSearch);
  EXPECT_EQ(one_wall(engine).safe.speed, envelope_top_speed);
  engine.hello.limits.max_speed = 3840;
  EXPECT_EQ(one_wall(engine).safe.barrier, SpeedBarrier::EngineLimits);
  EXPECT_EQ(one_wall(engine).safe.speed, 3840);
}

TEST(Envelope, KeepsToTheGreeting) {
  ScriptedEngine engine(never);
  engine.hello.limits = {.max_speed = 300, .min_speed = 50, .min_size = 10.5, .grid = 1};
  engine.hello.fixed = {.tick_hz = 30, .max_frame_ms = 100};
  const Envelope envelope = measure_envelope(engine);
  EXPECT_EQ(envelope.tick_hz, 30);
  EXPECT_EQ(envelope.body_size, 11);
  ASSERT_EQ(envelope.rows.size(), 4U);
  EXPECT_EQ(envelope.rows.front().thickness, 11);
  EXPECT_EQ(envelope.rows.front().safe.speed, 300);
  EXPECT_THROW(measure_envelope(engine, {.thicknesses = {4}}), InputError);
  EXPECT_THROW(measure_envelope(engine, {.tick_hz = 60}), InputError);
}

}  // namespace
}  // namespace tickcheck
