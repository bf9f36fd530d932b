#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

const Event enters{EventType::Enter, 1, 2};
const Event exits{EventType::Exit, 1, 2};
const Trace flies_by = path(1, {{40, 0}, {80, 0}, {120, 0}, {160, 0}});

std::string sensing(Rect zone, const Trace& trace) {
  return outcome("sensors-fire",
                 {{{.bodies = {mover(1, {0, 0, 4, 4}, {2400, 0}), sensor(2, zone)}, .ticks = 4}, trace}});
}

constexpr Rect thin_gate{20, -10, 2, 24};

TEST(SensorsFire, WantsOneEnterAndOneExitOfACrossingWithinATick) {
  EXPECT_EQ(sensing(thin_gate, saying(flies_by, 1, {enters, exits})), "held");
  EXPECT_EQ(sensing(thin_gate, flies_by), "missed-enter");
  EXPECT_EQ(sensing(thin_gate, saying(flies_by, 1, {enters})), "missed-exit");
  EXPECT_EQ(sensing(thin_gate, saying(flies_by, 1, {exits, enters})), "out-of-turn");
  EXPECT_EQ(sensing(thin_gate, saying(flies_by, 1, {enters, enters})), "out-of-turn");
}

TEST(SensorsFire, AcceptsEventsATickLateButNotAgain) {
  EXPECT_EQ(sensing(thin_gate, saying(flies_by, 2, {enters, exits})), "held");
  EXPECT_EQ(sensing(thin_gate, saying(saying(flies_by, 1, {enters, exits}), 4, {enters, exits})), "needless-event");
}

TEST(SensorsFire, ATeleportMayOvertakeALateEventButNotOneThatIsDue) {
  const auto leaving_in = [](int tick, const Trace& trace) {
    const Scenario visit{.bodies = {mover(1, {0, 0, 4, 4}, {2400, 0}), sensor(2, {20, -10, 200, 24})},
                         .inputs = {teleport(tick, 1, {500, 0})},
                         .ticks = 4};
    return outcome("sensors-fire", {{visit, trace}});
  };
  const Trace brief = path(1, {{40, 0}, {540, 0}, {580, 0}, {620, 0}});
  EXPECT_EQ(leaving_in(2, brief), "held");
  EXPECT_EQ(leaving_in(2, saying(brief, 1, {enters})), "missed-exit");
  EXPECT_EQ(leaving_in(3, path(1, {{40, 0}, {80, 0}, {540, 0}, {580, 0}})), "missed-enter");
}

TEST(SensorsFire, AGrazeMayGoEitherWayButAMissMayNot) {
  EXPECT_EQ(sensing({20, 4, 2, 24}, flies_by), "idle");
  EXPECT_EQ(sensing({20, 4, 2, 24}, saying(flies_by, 1, {enters, exits})), "idle");
  EXPECT_EQ(sensing({20, 5, 2, 24}, saying(flies_by, 1, {enters, exits})), "needless-event");
}

TEST(SensorsFire, WantsAnEnterOfABodyThatStartsInside) {
  EXPECT_EQ(sensing({-10, -10, 500, 24}, saying(flies_by, 1, {enters})), "held");
  EXPECT_EQ(sensing({-10, -10, 500, 24}, flies_by), "missed-enter");
}

TEST(SensorsFire, ABodyThatIsPutOutOfAWallMayLeaveAsItDies) {
  const Scenario wedged{
      .bodies = {mortal(mover(1, {0, 0, 4, 4}), 1), sensor(2, {1, 0, 2, 4}), harmful(wall(3, {-1, -50, 50, 100}), 1)},
      .ticks = 1};
  EXPECT_EQ(outcome("sensors-fire", {{wedged, saying(ticks({{}}), 1, {enters, exits})}}), "idle");
}

TEST(SensorsFire, APlatformThatStartsInsideMayEnterAsItDies) {
  const Rect spot{0, 0, 10, 10};
  const Scenario doomed{.bodies = {mortal(platform(1, spot, {}), 1), sensor(2, spot), harmful(mover(3, spot), 1)},
                        .ticks = 1};
  EXPECT_EQ(outcome("sensors-fire", {{doomed, saying(path(3, {{0, -10}}), 1, {enters, {EventType::Died, 1}})}}),
            "idle");
}

TEST(SensorsFire, ABodyThatStartsInAWallMayBePutOutBeforeItIsSensed) {
  const Scenario wedged{.bodies = {mover(1, {0, 0, 4, 4}), sensor(2, {0, 0, 4, 4}), wall(3, {0, 0, 4, 4})}, .ticks = 2};
  EXPECT_EQ(outcome("sensors-fire", {{wedged, path(1, {{0, -4}, {0, -4}})}}), "idle");
}

TEST(SensorsFire, AcceptsAVisitOnTheWayToAHitThatKnockedTheBodyBack) {
  const Scenario duel{.bodies = {mover(1, {50, 0, 4, 4}, {-240, 0}), sensor(2, {47, 0, 2, 4}),
                                 with(mover(3, {0, 0, 4, 4}, {2700, 0}), &Body::kind, Kind::Kinematic)},
                      .ticks = 1};
  EXPECT_EQ(outcome("sensors-fire", {{duel, saying(ticks({{at(1, 56, 0), at(3, 45, 0)}}), 1, {enters, exits})}}),
            "idle");
}

TEST(SensorsFire, JudgesTheTickOfASpawnOrATeleportFromWhereTheBodyWasPut) {
  const Body shot = mover(1, {0, 0, 4, 4}, {2400, 0});
  const Scenario fired{.bodies = {sensor(2, thin_gate)}, .inputs = {spawn(1, shot)}, .ticks = 4};
  EXPECT_EQ(outcome("sensors-fire", {{fired, flies_by}}), "missed-enter");
  EXPECT_EQ(outcome("sensors-fire", {{fired, saying(flies_by, 1, {enters, exits})}}), "held");
  const Scenario over{.bodies = {shot, sensor(2, thin_gate)}, .inputs = {teleport(1, 1, {100, 0})}, .ticks = 1};
  EXPECT_EQ(outcome("sensors-fire", {{over, saying(path(1, {{140, 0}}), 1, {enters, exits})}}), "needless-event");
}

TEST(SensorsFire, NeedNotNoticeAKinematicBodyButMustFinishWhatItBegins) {
  const Scenario lift{.bodies = {platform(1, {0, 0, 4, 4}, {2400, 0}), sensor(2, thin_gate)}, .ticks = 4};
  EXPECT_EQ(outcome("sensors-fire", {{lift, flies_by}}), "idle");
  EXPECT_EQ(outcome("sensors-fire", {{lift, saying(flies_by, 1, {enters})}}), "missed-exit");
}

TEST(SensorsFire, WantsNoExitOnDeath) {
  const Scenario dies{
      .bodies = {mover(1, {0, 0, 4, 4}), sensor(2, {-10, -10, 30, 30})}, .inputs = {kill(3, 1)}, .ticks = 3};
  const Trace trace = saying(ticks({{at(1, 0, 0)}, {at(1, 0, 0)}, {}}), 1, {enters});
  EXPECT_EQ(outcome("sensors-fire", {{dies, trace}}), "held");
  EXPECT_EQ(outcome("sensors-fire", {{dies, saying(trace, 3, {exits})}}), "exit-on-death");
}

}  // namespace
}  // namespace tickcheck::sketch
