#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

const Body still = mover(1, {0, 0, 4, 4});

std::string latency(const Scenario& scenario, const Trace& trace) {
  return outcome("input-latency", {{scenario, trace}});
}

TEST(InputLatency, WantsAnImpulseInItsOwnTickAndOnce) {
  const Scenario kicked{.bodies = {still}, .inputs = {impulse(2, 1, {60, 0})}, .ticks = 3};
  EXPECT_EQ(latency(kicked, path(1, {{0, 0}, {1, 0}, {2, 0}})), "held");
  for (const Trace& wrong :
       {path(1, {{0, 0}, {0, 0}, {1, 0}}), path(1, {{1, 0}, {2, 0}, {3, 0}}), path(1, {{0, 0}, {1, 0}, {3, 0}})}) {
    EXPECT_EQ(latency(kicked, wrong), "input-mistimed");
  }
}

TEST(InputLatency, AcceptsGravityBeforeAfterOrDuringTheMove) {
  const Scenario jump{.gravity = {0, 7200}, .bodies = {still}, .inputs = {impulse(1, 1, {0, -120})}, .ticks = 2};
  EXPECT_EQ(latency(jump, path(1, {{0, 0}, {0, 2}})), "held");
  EXPECT_EQ(latency(jump, path(1, {{0, -2}, {0, -2}})), "held");
  EXPECT_EQ(latency(jump, path(1, {{0, -1}, {0, 0}})), "held");
}

TEST(InputLatency, AcceptsASpeedCapButNotAnInputThatOnlyLooksLikeOneAtFirst) {
  const Scenario kicked{.bodies = {mover(1, {0, 0, 4, 4}, {60, 0})}, .inputs = {impulse(2, 1, {600, 0})}, .ticks = 3};
  EXPECT_EQ(latency(kicked, path(1, {{1, 0}, {5, 0}, {9, 0}})), "held");
  EXPECT_EQ(latency(kicked, path(1, {{1, 0}, {2, 0}, {13, 0}})), "input-mistimed");
}

TEST(InputLatency, AcceptsACapOnOneAxisThatSlowsTheOtherToo) {
  const Scenario thrown{.gravity = {0, 3600}, .bodies = {mover(1, {0, 0, 4, 4}, {240, 420})}, .ticks = 3};
  EXPECT_EQ(latency(thrown, path(1, {{2, 4}, {4, 8.5}, {6, 13.5}})), "idle");
}

TEST(InputLatency, APressWaitsForTheNextStep) {
  const Scenario pressed{.bodies = {still}, .inputs = {key_press(1, 1, {60, 0})}, .frames_ms = Frames{5, 30}};
  EXPECT_EQ(latency(pressed, in_frames(path(1, {{1, 0}, {2, 0}}), {0, 2})), "held");
  EXPECT_EQ(latency(pressed, in_frames(path(1, {{0, 0}, {0, 0}}), {0, 2})), "input-mistimed");
}

TEST(InputLatency, OnlyAOneWayBodyMayStopUnderAOneWayPlatform) {
  Scenario rise{.bodies = {mover(1, {0, 0, 10, 10}, {0, -60}), wall(2, {0, -1, 10, 1})}, .ticks = 1};
  rise.bodies[1].one_way = true;
  EXPECT_EQ(latency(rise, path(1, {{0, 0}})), "strays-in-flight");
  rise.bodies[0].one_way = true;
  EXPECT_EQ(latency(rise, path(1, {{0, 0}})), "idle");
}

TEST(InputLatency, TellsTheTwoFacesOfAVeryThinWallApart) {
  const auto jump_from = [](double y) {
    const Scenario jump{.bodies = {mover(1, {0, y, 10, 0.004}), wall(2, {0, 0, 10, 0.004})},
                        .inputs = {{1, 0, 1, Action::Velocity, {0, -60}}},
                        .ticks = 1};
    return latency(jump, path(1, {{0, y}}));
  };
  EXPECT_EQ(jump_from(-0.004), "input-mistimed");
  EXPECT_EQ(jump_from(0.004), "idle");
}

TEST(InputLatency, JudgesAJumpFromTheFloorButNotAPushIntoIt) {
  const std::vector<Body> bodies{still, wall(2, {-50, 4, 100, 4})};
  EXPECT_EQ(
      latency({.bodies = bodies, .inputs = {{1, 0, 1, Action::Velocity, {0, -300}}}, .ticks = 1}, path(1, {{0, 0}})),
      "input-mistimed");
  EXPECT_EQ(
      latency({.bodies = bodies, .inputs = {{1, 0, 1, Action::Velocity, {0, 300}}}, .ticks = 1}, path(1, {{0, 0}})),
      "idle");
}

TEST(InputLatency, JudgesAnImpulseFromRestOnlyIfTheEngineReportsAVelocity) {
  const Scenario jump{.gravity = {0, 360},
                      .bodies = {still, wall(2, {-50, 4, 100, 4})},
                      .inputs = {impulse(2, 1, {0, -306})},
                      .ticks = 2};
  const auto resting_with = [&](std::optional<Vec2> velocity, double y) {
    return latency(jump, ticks({{{.id = 1, .velocity = velocity}}, {at(1, 0, y)}}));
  };
  EXPECT_EQ(resting_with(Vec2{}, -5), "held");
  EXPECT_EQ(resting_with(Vec2{}, 0), "input-mistimed");
  EXPECT_EQ(resting_with(Vec2{0, 6}, 0), "input-mistimed");
  EXPECT_EQ(resting_with(std::nullopt, 0), "idle");
}

TEST(InputLatency, AcceptsAHitThatOnlyASlantedGravityLeadsTo) {
  const Scenario thrown{.tick_hz = 10,
                        .gravity = {1000, -1000},
                        .bodies = {still, wall(2, {34, -40, 10, 9})},
                        .inputs = {impulse(1, 1, {250, -250})},
                        .ticks = 1};
  EXPECT_EQ(latency(thrown, path(1, {{30, -35}})), "idle");
}

TEST(InputLatency, AcceptsAStopOnceGravityHasSlowedABodyUnderItsMinSpeed) {
  const Scenario thrown{.gravity = {0, 600}, .bodies = {still}, .inputs = {impulse(1, 1, {0, -65})}, .ticks = 1};
  const Greeting sleepy = able_but([](Greeting& engine) { engine.limits.min_speed = 60; });
  EXPECT_EQ(outcome("input-latency", {{thrown, path(1, {{0, 0}})}}, sleepy), "held");
  EXPECT_EQ(latency(thrown, path(1, {{0, 0}})), "input-mistimed");
}

TEST(InputLatency, AcceptsADriftThatOutlastsAnOverlap) {
  const auto beside = [](const Body& other) {
    Trace trace = path(1, {{-20, 0}, {-24, 0}, {-25, 0}});
    for (Tick& tick : trace.ticks) {
      if (other.kind != Kind::Static) tick.bodies.push_back({.id = other.id, .position = other.box.position});
    }
    return latency({.bodies = {still, other}, .inputs = {{3, 0, 1, Action::Velocity, {60, 0}}}, .ticks = 3}, trace);
  };
  EXPECT_EQ(beside(wall(2, {2, 0, 4, 4})), "idle");
  EXPECT_EQ(beside(mover(2, {2, 0, 4, 4})), "idle");
  EXPECT_EQ(beside(wall(2, {4, 0, 4, 4})), "strays-in-flight");
}

TEST(InputLatency, WantsTeleportsAndSpawnsInTheirTicks) {
  const Scenario moved{.bodies = {still}, .inputs = {teleport(1, 1, {50, 0})}, .ticks = 1};
  EXPECT_EQ(latency(moved, path(1, {{50, 0}})), "held");
  EXPECT_EQ(latency(moved, path(1, {{0, 0}})), "placement-mistimed");
  const Scenario born{.inputs = {spawn(1, still)}, .ticks = 2};
  EXPECT_EQ(latency(born, path(1, {{0, 0}, {0, 0}})), "held");
  EXPECT_EQ(latency(born, ticks({{}, {at(1, 0, 0)}})), "spawn-mistimed");
}

TEST(InputLatency, ATeleportMayStopABodyButNotOnlyForItsOwnTick) {
  const Body runner = mover(1, {0, 0, 4, 4}, {600, 0});
  const Scenario moved{.bodies = {runner}, .inputs = {teleport(1, 1, {50, 0})}, .ticks = 2};
  EXPECT_EQ(latency(moved, path(1, {{60, 0}, {70, 0}})), "held");
  EXPECT_EQ(latency(moved, path(1, {{50, 0}, {50, 0}})), "held");
  EXPECT_EQ(latency(moved, path(1, {{50, 0}, {60, 0}})), "placement-mistimed");
  EXPECT_EQ(latency({.inputs = {spawn(1, runner)}, .ticks = 2}, path(1, {{0, 0}, {10, 0}})), "placement-mistimed");
}

TEST(InputLatency, AcceptsATerminalVelocityWhetherOrNotItIsDeclared) {
  const Scenario dive{
      .bodies = {mover(1, {0, 0, 4, 4}, {0, 900})}, .inputs = {{3, 0, 1, Action::Velocity, {0, -720}}}, .ticks = 3};
  const Trace capped = path(1, {{0, 4}, {0, 8}, {0, -4}});
  EXPECT_EQ(latency(dive, capped), "held");
  EXPECT_EQ(outcome("input-latency", {{dive, capped}}, able_but([](Greeting& g) { g.limits.max_fall_speed = 240; })),
            "held");
  EXPECT_EQ(latency(dive, path(1, {{0, 4}, {0, 8}, {0, 12}})), "input-mistimed");
}

TEST(InputLatency, AcceptsAnImpulseAgainstATerminalVelocityThatWasOnlyJustReached) {
  const Scenario dive{.gravity = {0, 3600}, .bodies = {still}, .inputs = {impulse(6, 1, {0, -600})}, .ticks = 6};
  EXPECT_EQ(latency(dive, path(1, {{0, 0}, {0, 1}, {0, 3}, {0, 5}, {0, 7}, {0, -1}})), "held");
}

TEST(InputLatency, AcceptsGravityBothBeforeAndDuringTheMove) {
  const Scenario fall{.gravity = {0, 7200}, .bodies = {still}, .inputs = {impulse(1, 1, {})}, .ticks = 3};
  EXPECT_EQ(latency(fall, path(1, {{0, 3}, {0, 8}, {0, 15}})), "idle");
}

TEST(InputLatency, BlamesNoInputForAFlightThatIsWrongByItself) {
  const Scenario fall{.gravity = {0, 3600}, .bodies = {still}, .inputs = {impulse(1, 1, {600, 0})}, .ticks = 1};
  const Judgement judgement = judgement_of("input-latency", {{fall, path(1, {{10, 4}})}});
  ASSERT_TRUE(judgement.violation);
  EXPECT_EQ(judgement.violation->kind, "strays-in-flight");
  EXPECT_EQ(judgement.violation->message.find("input"), std::string::npos);
}

TEST(InputLatency, AcceptsBrakingOnlyOfAnEngineThatDeclaresIt) {
  const Greeting damped = able_but([](Greeting& g) { g.damping = true; });
  const Scenario kicked{.bodies = {still}, .inputs = {impulse(1, 1, {600, 0})}, .ticks = 3};
  const Trace braking = path(1, {{9, 0}, {15, 0}, {18, 0}});
  EXPECT_EQ(latency(kicked, braking), "strays-in-flight");
  EXPECT_EQ(outcome("input-latency", {{kicked, braking}}, damped), "held");
  Scenario later = kicked;
  later.inputs[0].tick = 2;
  EXPECT_EQ(outcome("input-latency", {{later, braking}}, damped), "input-mistimed");
}

TEST(InputLatency, WantsDragBetweenExplicitAndImplicitEuler) {
  const Scenario glide{.bodies = {with(mover(1, {0, 0, 4, 4}, {960, 0}), &Body::drag, 30)}, .ticks = 3};
  EXPECT_EQ(latency(glide, path(1, {{8, 0}, {12, 0}, {14, 0}})), "idle");
  EXPECT_EQ(latency(glide, path(1, {{16, 0}, {26.6, 0}, {33.7, 0}})), "idle");
  EXPECT_EQ(latency(glide, path(1, {{16, 0}, {32, 0}, {48, 0}})), "strays-in-flight");
}

TEST(InputLatency, AcceptsGravityBeforeTheMoveAndDragAfterIt) {
  const Scenario dive{
      .gravity = {0, 3600}, .bodies = {with(mover(1, {0, 0, 4, 4}, {0, 960}), &Body::drag, 30)}, .ticks = 1};
  EXPECT_EQ(latency(dive, path(1, {{0, 17}})), "idle");
}

TEST(InputLatency, WantsAnAiToSeeItsTargetInTheTickOfATeleport) {
  const Scenario ambush{.bodies = {with(still, &Body::ai, Ai{.target = 2, .speed = 0}), mover(2, {900, 0, 4, 4})},
                        .inputs = {teleport(2, 2, {100, 0})},
                        .ticks = 3};
  const auto second_state = [&](const std::string& state) {
    return latency(ambush, ticks({{{.id = 1, .state = "asleep"}, at(2, 900, 0)},
                                  {{.id = 1, .state = state}, at(2, 100, 0)},
                                  {{.id = 1, .state = "awake"}, at(2, 100, 0)}}));
  };
  EXPECT_EQ(second_state("awake"), "held");
  EXPECT_EQ(second_state("asleep"), "ai-lags");
}

TEST(InputLatency, WantsAnimationToFollowStateWhateverTheirNames) {
  const auto acting = [](const std::vector<std::string>& animations) {
    Trace trace;
    for (const std::string& animation : animations) {
      trace.ticks.push_back(
          {.bodies = {{.id = 1, .state = trace.ticks.empty() ? "idle" : "chase", .animation = animation}}});
    }
    return latency({.bodies = {still}, .ticks = static_cast<int>(animations.size())}, trace);
  };
  EXPECT_EQ(acting({"stand", "run", "run"}), "held");
  EXPECT_EQ(acting({"any", "any", "any"}), "held");
  EXPECT_EQ(acting({"stand", "stand", "run"}), "animation-lags");
  EXPECT_EQ(acting({"frame1", "frame1", "frame2", "frame3"}), "idle");
}

TEST(InputLatency, SaysHowAnInputWasMistimed) {
  const auto message_for = [](std::initializer_list<Vec2> places) {
    const tickcheck::Run run{{.bodies = {mover(1, {0, 0, 4, 4})}, .inputs = {impulse(2, 1, {60, 0})}, .ticks = 4},
                             path(1, places)};
    const std::string message = find_property("input-latency")->judge({&run, 1}, able).violation.value().message;
    return message.substr(message.find(": ") + 2);
  };
  EXPECT_EQ(message_for({{1, 0}, {2, 0}, {3, 0}, {4, 0}}), "the input of tick 2 acted 1 tick early");
  EXPECT_EQ(message_for({{0, 0}, {0, 0}, {0, 0}, {1, 0}}), "the input of tick 2 acted 2 ticks late");
  EXPECT_EQ(message_for({{0, 0}, {1, 0}, {3, 0}, {5, 0}}), "the input of tick 2 acted twice");
  EXPECT_EQ(message_for({{0, 0}, {0, 0}, {0, 0}, {0, 0}}), "the input of tick 2 had not acted by the end of tick 4");
}

}  // namespace
}  // namespace tickcheck::sketch
