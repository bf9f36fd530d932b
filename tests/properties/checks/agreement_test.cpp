// The properties that compare whole runs.
#include <gmock/gmock.h>

#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

const Scenario head_on{.bodies = {mover(1, {0, 0, 4, 4}, {600, 0}), mover(2, {10, 0, 4, 4}, {-600, 0})}, .ticks = 1};
const Trace met = ticks({{at(1, 3, 0), at(2, 7, 0)}});

TEST(OrderIndependence, AcceptsTheSameBodiesListedInAnotherOrder) {
  EXPECT_EQ(outcome("order-independence", {{head_on, met}, {reversed(head_on), ticks({{at(2, 7, 0), at(1, 3, 0)}})}}),
            "held");
}

TEST(OrderIndependence, RejectsTheLastBitUnlessEpsilonAllowsIt) {
  const std::vector<tickcheck::Run> runs{{head_on, met},
                                         {reversed(head_on), ticks({{at(1, 3 + 1e-12, 0), at(2, 7, 0)}})}};
  EXPECT_EQ(outcome("order-independence", runs), "mover-order-rounding");
  EXPECT_EQ(outcome("order-independence", runs, able_but([](Greeting& g) { g.epsilon = 1e-9; })), "held");
}

TEST(OrderIndependence, ReportsADifferenceThatCanBeSeenRatherThanRounding) {
  const tickcheck::Run rounded{reversed(head_on), ticks({{at(1, 3.001, 0), at(2, 7, 0)}})};
  const tickcheck::Run moved{reversed(head_on), ticks({{at(1, 3 + 1e-12, 0), at(2, 7.5, 0)}})};
  const Judgement judgement = judgement_of("order-independence", {{head_on, met}, rounded, moved, rounded});
  ASSERT_TRUE(judgement.violation);
  EXPECT_EQ(judgement.violation->kind, "mover-order");
  EXPECT_THAT(judgement.violation->message, testing::StartsWith("the x position of body 2 differs by 0.5 px"));
}

TEST(OrderIndependence, SaysThatTheOrderOfWallsMatters) {
  const Scenario tiles{.bodies = {wall(2, {0, 4, 8, 8}), mover(1, {3, 0, 4, 4}, {120, 60}), wall(3, {8, 4, 8, 8})},
                       .ticks = 1};
  const Judgement judgement =
      judgement_of("order-independence", {{tiles, path(1, {{5, 0}})}, {reversed(tiles), path(1, {{4, 0}})}});
  ASSERT_TRUE(judgement.violation);
  EXPECT_EQ(judgement.violation->message,
            "the x position of body 1 differs by 1 px in tick 1 when the walls are created in another order");
}

TEST(OrderIndependence, RejectsAnotherHpOrAnotherSurvivor) {
  Trace hurt = met;
  hurt.ticks[0].bodies[0].hp = 1;
  EXPECT_EQ(outcome("order-independence", {{head_on, met}, {reversed(head_on), hurt}}), "mover-order");
  EXPECT_EQ(outcome("order-independence", {{head_on, met}, {reversed(head_on), path(1, {{3, 0}})}}), "mover-order");
}

TEST(OrderIndependence, PlansAnOrderInWhichEachPairHasChangedPlaces) {
  const Scenario world{
      .bodies = {wall(1, {0, 0, 1, 1}), mover(2, {2, 0, 1, 1}), wall(3, {4, 0, 1, 1}), mover(4, {6, 0, 1, 1})},
      .ticks = 1};
  std::vector<std::string> orders;
  for (const Scenario& run : find_property("order-independence")->plan(world, able)) {
    orders.emplace_back();
    for (const Body& body : run.bodies) orders.back() += std::to_string(body.id);
  }
  EXPECT_THAT(orders, testing::ElementsAre("1234", "3214", "1432", "2413"));
}

const Scenario drifting{.bodies = {mover(1, {0, 0, 4, 4}, {60, 0})}, .ticks = 3};
const Trace three_steps = path(1, {{1, 0}, {2, 0}, {3, 0}});

TEST(FrameIndependence, ComparesTicksAsFarAsBothReach) {
  const tickcheck::Run rough{with_frames(drifting, {51}), in_frames(three_steps, {3})};
  const Scenario steady = with_frames(drifting, {17, 17});
  EXPECT_EQ(outcome("frame-independence", {rough, {steady, in_frames(path(1, {{1, 0}, {2, 0}}), {1, 1})}}), "held");
  EXPECT_EQ(outcome("frame-independence", {rough, {steady, in_frames(path(1, {{1, 0}, {2.5, 0}}), {1, 1})}}),
            "frame-times");
  EXPECT_EQ(outcome("frame-independence", {rough, {steady, in_frames(path(1, {{1, 0}, {2.001, 0}}), {1, 1})}}),
            "frame-times-rounding");
  EXPECT_EQ(outcome("frame-independence", {rough, {steady, in_frames({}, {0, 0})}}), "idle");
}

TEST(FrameIndependence, ComparesWhatHappenedButNotItsOrderOrTheWorkOfSystems) {
  const Event enter{EventType::Enter, 1, 2};
  const Event contact{EventType::Contact, 1, 3};
  const auto against = [&](const std::vector<Event>& events) {
    return outcome("frame-independence", {{with_frames(drifting, {51}), in_frames(saying(three_steps, 2, events), {3})},
                                          {with_frames(drifting, {17, 17, 17}),
                                           in_frames(saying(three_steps, 2, {enter, contact}), {1, 1, 1})}});
  };
  EXPECT_EQ(against({{EventType::Contact, 3, 1}, enter, {EventType::Update, 1, 0, "draw"}}), "held");
  EXPECT_EQ(against({contact}), "frame-times");
}

TEST(FrameIndependence, ComparesAVariableStepWhereFramesEndTogether) {
  const Greeting variable = able_but([](Greeting& g) { g.clock = ClockKind::Variable; });
  const tickcheck::Run whole{with_frames(drifting, {100}), in_frames(path(1, {{6, 0}}), {1})};
  const Scenario halves = with_frames(drifting, {50, 50});
  EXPECT_EQ(outcome("frame-independence", {whole, {halves, in_frames(path(1, {{3, 0}, {6, 0}}), {1, 1})}}, variable),
            "held");
  EXPECT_EQ(outcome("frame-independence", {whole, {halves, in_frames(path(1, {{3, 0}, {7, 0}}), {1, 1})}}, variable),
            "frame-times");
}

TEST(Determinism, ComparesEverythingButPassesOverTheDecoy) {
  const tickcheck::Run first{drifting, three_steps};
  EXPECT_EQ(outcome("determinism", {first, {head_on, met}, first}), "held");
  EXPECT_EQ(outcome("determinism", {first, {drifting, saying(three_steps, 2, {{EventType::Contact, 1, 2}})}}),
            "runs-differ");
  const Scenario framed = with_frames(drifting, {25, 26});
  EXPECT_EQ(
      outcome("determinism", {{framed, in_frames(three_steps, {1, 2})}, {framed, in_frames(three_steps, {2, 1})}}),
      "steps-differ");
}

TEST(Determinism, TellsRoundingFromWhatCanBeSeenInTicksAndInDrawings) {
  const auto drawn_at = [](double x, double last_x) {
    Trace trace = path(1, {{1, 0}, {2, 0}, {last_x, 0}});
    trace.frames = {{.steps = 3, .alpha = 0.5, .render = {{1, {x, 0}}}}};
    return tickcheck::Run{with_frames(drifting, {58}), trace};
  };
  EXPECT_EQ(outcome("determinism", {drawn_at(2.5, 3), drawn_at(2.5, 3.001)}), "runs-differ-rounding");
  EXPECT_EQ(outcome("determinism", {drawn_at(2.5, 3), drawn_at(2.501, 3)}), "drawing-differs-rounding");
  EXPECT_EQ(outcome("determinism", {drawn_at(2.5, 3), drawn_at(2, 3.001)}), "drawing-differs");
  EXPECT_EQ(outcome("determinism", {drawn_at(2.5, 3), drawn_at(2.5, 3.001), drawn_at(2.5, 4)}), "runs-differ");
}

TEST(Determinism, WithAnEpsilonComparesEventsOnlyIfNoPositionDiffers) {
  const Greeting loose = able_but([](Greeting& g) { g.epsilon = 0.1; });
  const auto against = [&](const Trace& trace) {
    return outcome("determinism", {{drifting, three_steps}, {drifting, saying(trace, 2, {{EventType::Contact, 1, 2}})}},
                   loose);
  };
  EXPECT_EQ(against(three_steps), "runs-differ");
  EXPECT_EQ(against(path(1, {{1, 0}, {2, 0}, {3.05, 0}})), "held");
}

Trace numbered(Trace trace, const std::vector<int>& numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) trace.ticks[i].tick = numbers[i];
  return trace;
}

TEST(Rollback, WantsTheSameTicksAgain) {
  Scenario rewound = drifting;
  rewound.rewinds = {{.after_tick = 2, .to_tick = 1}};
  const auto rolled = [&](const Trace& trace) {
    return outcome("rollback", {{rewound, trace}, {drifting, three_steps}});
  };
  EXPECT_EQ(rolled(numbered(path(1, {{1, 0}, {2, 0}, {2, 0}, {3, 0}}), {1, 2, 2, 3})), "held");
  EXPECT_EQ(rolled(numbered(path(1, {{1, 0}, {2, 0}, {2, 0}}), {1, 2, 2})), "held") << "three steps in all";
  EXPECT_EQ(rolled(numbered(path(1, {{1, 0}, {2, 0}, {3, 0}, {4, 0}}), {1, 2, 2, 3})), "replay-differs");
  EXPECT_EQ(rolled(numbered(path(1, {{1, 0}, {2, 0}, {2.001, 0}, {3, 0}}), {1, 2, 2, 3})), "replay-differs-rounding");
  EXPECT_EQ(rolled(numbered(three_steps, {1, 2, 3})), "not-rewound");
}

}  // namespace
}  // namespace tickcheck::sketch
