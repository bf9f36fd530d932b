#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

std::string tunneling(const std::vector<Body>& bodies, const Trace& trace, const Greeting& engine = able,
                      const std::vector<Input>& inputs = {}) {
  return outcome("no-tunneling",
                 {{{.bodies = bodies, .inputs = inputs, .ticks = static_cast<int>(trace.ticks.size())}, trace}},
                 engine);
}

const Body bullet = mover(1, {0, 0, 4, 4}, {6000, 0});
const Body tall_wall = wall(2, {50, -5000, 2, 10'000});

TEST(NoTunneling, NamesTheBodyTheWallTheTickAndTheDistance) {
  const Judgement judgement =
      judgement_of("no-tunneling", {{{.bodies = {bullet, tall_wall}, .ticks = 1}, path(1, {{100, 0}})}});
  ASSERT_TRUE(judgement.violation);
  EXPECT_EQ(judgement.violation->message,
            "body 1 crossed wall 2 in tick 1: its x position is 54 px past where it should stop");
  EXPECT_EQ(judgement.violation->ids, (std::vector<BodyId>{1, 2}));
}

TEST(NoTunneling, AcceptsStoppingShortBouncingAndSinkingWithinTheTolerance) {
  for (const double x : {46.0, 20.0, -8.0, 46.009})
    EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{x, 0}})), "held") << x;
  EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{46.011, 0}})), "inside-wall");
  EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{46.4, 0}}), able_but([](Greeting& g) { g.tolerance = 0.5; })),
            "held");
}

TEST(NoTunneling, IsNotExercisedByAMissOrByAnEngineThatMovesNothing) {
  EXPECT_EQ(tunneling({bullet, wall(2, {50, 4, 2, 100})}, path(1, {{100, 0}})), "idle");
  EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{0, 0}})), "idle");
}

TEST(NoTunneling, SeesTheThinnestWallFarFromTheOrigin) {
  const std::vector<Body> bodies{mover(1, {999'000, 0, 1.0 / 256, 1}, {6000, 0}),
                                 wall(2, {999'050, -500, 1.0 / 256, 1000})};
  EXPECT_EQ(tunneling(bodies, path(1, {{999'100, 0}}), able_but([](Greeting& g) { g.tolerance = 0.001; })),
            "crossed-wall");
}

TEST(NoTunneling, AcceptsGoingRoundAPostOneAxisAtATime) {
  EXPECT_EQ(tunneling({mover(1, {0, 0, 4, 4}, {6000, 6000}), wall(2, {40, 40, 20, 20})}, path(1, {{100, 100}})),
            "held");
}

TEST(NoTunneling, FindsAWindingRouteButNotOneThroughAGapThatIsTooNarrow) {
  const auto maze = [](double gap) {
    return std::vector<Body>{mover(1, {0, 0, 4, 4}, {6000, 6000}), wall(2, {50, -500, 2, 520}),
                             wall(3, {50, 20 + gap, 2, 500})};
  };
  EXPECT_EQ(tunneling(maze(4), path(1, {{100, 100}})), "held");
  EXPECT_EQ(tunneling(maze(3.9), path(1, {{100, 100}})), "crossed-wall");
}

TEST(NoTunneling, AcceptsABounceUnderAPostOnlyIfThereIsAFloorToBounceOn) {
  const Body ball = mover(1, {0, 0, 4, 4}, {6000, 6000});
  const Body post = wall(2, {48, -20, 4, 40});
  EXPECT_EQ(tunneling({ball, post, wall(3, {-100, 54, 300, 10})}, path(1, {{100, 0}})), "held");
  EXPECT_EQ(tunneling({ball, post}, path(1, {{100, 0}})), "crossed-wall");
}

TEST(NoTunneling, RejectsCrossingOnTheSecondLegOfASlide) {
  const std::vector<Body> bodies{mover(1, {0, 0, 4, 4}, {6000, 1200}), wall(2, {-50, 10, 300, 4}),
                                 wall(3, {70, -10, 2, 20})};
  EXPECT_EQ(tunneling(bodies, path(1, {{100, 6}})), "crossed-wall");
}

TEST(NoTunneling, RejectsLeavingByACornerWhereWallsOnlyTouch) {
  const std::vector<Body> bodies{mover(1, {-10, -10, 4, 4}, {1200, 1200}), wall(2, {0, -100, 2, 100}),
                                 wall(3, {-100, 0, 100, 2})};
  EXPECT_EQ(tunneling(bodies, path(1, {{10, 10}})), "crossed-wall");
}

TEST(NoTunneling, RejectsBeingPushedThroughAWall) {
  EXPECT_EQ(tunneling({bullet, tall_wall, mover(3, {46, 0, 4, 4})}, ticks({{at(1, 46, 0), at(3, 52, 0)}})),
            "crossed-wall-in-a-crowd");
}

TEST(NoTunneling, AcceptsAPushedBodyThatMayHaveGoneRound) {
  const std::vector<Body> bodies{mover(1, {0, -10, 4, 4}, {6000, 1200}), wall(2, {50, -4, 2, 12}),
                                 mover(3, {40, 0, 4, 4})};
  EXPECT_EQ(tunneling(bodies, ticks({{at(1, 40, -2), at(3, 60, 0)}})), "held");
}

TEST(NoTunneling, RejectsASwapOnlyOfAnEngineThatHasPairs) {
  const std::vector<Body> duel{bullet, mover(2, {100, 0, 4, 4}, {-6000, 0})};
  const Trace swapped = ticks({{at(1, 100, 0), at(2, 0, 0)}});
  EXPECT_EQ(tunneling(duel, swapped), "crossed-body");
  EXPECT_EQ(tunneling(duel, swapped, able_but([](Greeting& g) { g.features.set(Feature::Pairs, false); })), "idle");
  EXPECT_EQ(tunneling(duel, ticks({{at(1, 48, 0), at(2, 52, 0)}})), "held");
}

TEST(NoTunneling, AcceptsAFollowerThatPassesWhereItsLeaderWas) {
  EXPECT_EQ(tunneling({bullet, mover(2, {20, 0, 4, 4}, {6000, 0})}, ticks({{at(1, 100, 0), at(2, 120, 0)}})), "idle");
}

TEST(NoTunneling, ExemptsWhatIsNotSolidToTheBody) {
  const Trace through = path(1, {{100, 0}});
  EXPECT_EQ(tunneling({bullet, with(tall_wall, &Body::sensor, true)}, through), "idle");
  EXPECT_EQ(tunneling({bullet, with(tall_wall, &Body::mask, 2)}, through), "idle");
  EXPECT_EQ(tunneling({with(bullet, &Body::kind, Kind::Kinematic), tall_wall}, through), "idle");
  EXPECT_EQ(tunneling({bullet, tall_wall}, through, able, {kill(1, 2)}), "idle");
  EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{160, 0}}), able, {teleport(1, 1, {60, 0})}), "idle");
}

TEST(NoTunneling, ExemptsAnOverlapThatTheScenarioMadeButNotOneThatTheEngineDid) {
  EXPECT_EQ(tunneling({mover(1, {46.005, 0, 4, 4}, {6000, 0}), tall_wall}, path(1, {{146, 0}})), "idle");
  EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{46.005, 0}, {146, 0}})), "crossed-wall");
}

TEST(NoTunneling, AOneWayPlatformIsSolidOnlyFromAbove) {
  const Body ledge = with(wall(2, {-50, 20, 100, 4}), &Body::one_way, true);
  EXPECT_EQ(tunneling({mover(1, {0, 0, 4, 4}, {0, 3000}), ledge}, path(1, {{0, 50}})), "crossed-one-way");
  EXPECT_EQ(tunneling({mover(1, {0, 50, 4, 4}, {0, -3000}), ledge}, path(1, {{0, 0}})), "held");
  // Its feet came within the tolerance of the top, and never cleared it.
  EXPECT_EQ(tunneling({mover(1, {0, 30, 4, 4}, {0, -840}), ledge}, path(1, {{0, 16.005}, {0, 30}})), "held");
}

TEST(NoTunneling, JudgesTheTickOfASpawnOrATeleportFromWhereTheBodyWasPut) {
  const Trace through = path(1, {{100, 0}});
  EXPECT_EQ(tunneling({tall_wall}, through, able, {spawn(1, bullet)}), "crossed-wall");
  EXPECT_EQ(tunneling({bullet}, through, able, {spawn(1, tall_wall)}), "crossed-wall");
  EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{140, 0}}), able, {teleport(1, 1, {40, 0})}), "crossed-wall");
  EXPECT_EQ(tunneling({bullet, tall_wall}, path(1, {{46, 0}}), able, {teleport(1, 1, {900, 0})}), "idle") << "not made";
}

TEST(NoTunneling, TellsSinkingIntoAWallFromComingOutBeyondIt) {
  const std::vector<Body> bodies{mover(1, {44, 0, 4, 4}, {240, 0}), tall_wall};
  EXPECT_EQ(tunneling(bodies, path(1, {{48, 0}, {46, 0}})), "inside-wall");
  EXPECT_EQ(tunneling(bodies, path(1, {{48, 0}, {51, 0}, {54, 0}})), "sank-through-wall");
  EXPECT_EQ(tunneling(bodies, path(1, {{47, 0}, {46, 0}, {60, 0}})), "crossed-wall");
}

TEST(NoTunneling, FollowsAnOverlapOfTwoMoversToWhereItEnds) {
  const std::vector<Body> crates{mover(1, {0, 0, 4, 4}, {0, 180}), mover(2, {0, 5, 4, 4})};
  const auto ending_at = [&](double x, double y) {
    return tunneling(crates,
                     ticks({{at(1, 0, 3), at(2, 0, 5)}, {at(1, 0, 6), at(2, 0, 5)}, {at(1, x, y), at(2, 0, 5)}}));
  };
  EXPECT_EQ(ending_at(0, 9), "sank-through-body");
  EXPECT_EQ(ending_at(0, 1), "held");
  EXPECT_EQ(ending_at(4, 6), "held");
}

TEST(NoTunneling, RejectsABodyThatIsPushedThroughTheNextInARow) {
  EXPECT_EQ(tunneling({bullet, mover(2, {10, 0, 4, 4}), mover(3, {50, 0, 4, 4})},
                      ticks({{at(1, 40, 0), at(2, 104, 0), at(3, 50, 0)}})),
            "crossed-body-in-a-crowd");
}

TEST(NoTunneling, ABuriedBodyMayLeaveThroughTheWallsThatJoinItsOwnButNoOthers) {
  const auto buried_in = [](Rect rect) { return tunneling({bullet, tall_wall, wall(3, rect)}, path(1, {{100, 0}})); };
  EXPECT_EQ(buried_in({0, 0, 48, 4}), "idle");
  EXPECT_EQ(buried_in({0, 0, 4, 4}), "crossed-wall");
}

TEST(NoTunneling, AcceptsClimbingOnlyWhatTheStepHeightAllows) {
  const Greeting character = able_but([](Greeting& g) { g.step_height = 3; });
  const Body road = wall(2, {-50, 4, 300, 10});
  const Trace beyond = path(1, {{100, 0}});
  EXPECT_EQ(tunneling({bullet, road, wall(3, {50, 1, 2, 3})}, beyond), "crossed-wall");
  EXPECT_EQ(tunneling({bullet, road, wall(3, {50, 1, 2, 3})}, beyond, character), "held");
  EXPECT_EQ(tunneling({bullet, road, wall(3, {50, 0, 2, 4})}, beyond, character), "crossed-wall");
  EXPECT_EQ(tunneling({bullet, road, wall(3, {30, 1, 20, 3}), wall(4, {50, -2, 2, 6})}, beyond, character), "held");
}

TEST(NoTunneling, JudgesAMovingOneWayPlatformInItsOwnFrame) {
  const Body lift = with(platform(2, {-50, 20, 100, 4}, {0, -3000}), &Body::one_way, true);
  const auto rider = [&](double from, double to) {
    return tunneling({mover(1, {0, from, 4, 4}), lift}, ticks({{at(1, 0, to), at(2, -50, -30)}}));
  };
  EXPECT_EQ(rider(0, 0), "crossed-moving-one-way");
  EXPECT_EQ(rider(0, -34), "held");
  EXPECT_EQ(rider(18, 18), "idle");
}

TEST(NoTunneling, RejectsBeingPushedThroughAOneWayPlatform) {
  const Body ledge = with(wall(2, {-50, 20, 100, 4}), &Body::one_way, true);
  EXPECT_EQ(tunneling({mover(1, {0, 0, 4, 4}, {0, 3000}), mover(3, {0, 16, 4, 4}), ledge},
                      ticks({{at(1, 0, 15), at(3, 0, 40)}})),
            "crossed-one-way-in-a-crowd");
}

TEST(NoTunneling, AOneWayMoverMayPassAWall) {
  EXPECT_EQ(tunneling({with(bullet, &Body::one_way, true), tall_wall}, path(1, {{100, 0}})), "idle");
}

TEST(NoTunneling, ACrusherMayPassItsVictimButTheVictimStaysOutOfTheWall) {
  const Body press = platform(1, {0, -20, 4, 44}, {6000, 0});
  const Body crate = mover(3, {40, 0, 4, 4});
  EXPECT_EQ(tunneling({press, tall_wall, crate}, ticks({{at(1, 100, -20), at(3, 46, 0)}})), "held");
  EXPECT_EQ(tunneling({press, tall_wall, crate}, ticks({{at(1, 100, -20), at(3, 104, 0)}})), "crossed-wall-in-a-crowd");
  EXPECT_EQ(tunneling({press, crate}, ticks({{at(1, 100, -20), at(3, 40, 0)}})), "crossed-body");
}

TEST(NoTunneling, NamesFirstTheBodyThatMoved) {
  const tickcheck::Run run{{.bodies = {mover(1, {40, 0, 4, 4}), mover(2, {0, 0, 4, 4}, {6000, 0})}, .ticks = 1},
                           ticks({{at(1, 40, 0), at(2, 100, 0)}})};
  const std::optional<Violation> found = find_property("no-tunneling")->judge({&run, 1}, able).violation;
  ASSERT_TRUE(found);
  EXPECT_EQ(found->message, "body 2 crossed body 1 in tick 1: its x position is 64 px past where it should stop");
}

TEST(NoTunneling, ACrushThatBeganWithinTheToleranceGoesOnOnceTheWallHasGone) {
  const Body press = platform(1, {41, -20, 4, 44}, {60.3, 0});
  const Body crate = mover(3, {46, 0, 4, 4});
  const std::vector<Input> inputs{kill(2, 2), impulse(2, 1, {6000, 0})};
  const auto pressed_to = [&](double x) {
    return ticks({{at(1, x, -20), at(3, 46, 0)}, {at(1, x + 100, -20), at(3, 46, 0)}});
  };
  EXPECT_NE(tunneling({press, tall_wall, crate}, pressed_to(42.005), able, inputs), "crossed-body");
  EXPECT_EQ(tunneling({with(press, &Body::velocity, Vec2{60, 0}), tall_wall, crate}, pressed_to(42), able, inputs),
            "crossed-body");
}

}  // namespace
}  // namespace tickcheck::sketch
