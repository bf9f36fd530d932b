#include <gmock/gmock.h>

#include "written_play.hpp"

namespace tickcheck::play {
namespace {

const Shape in_level = box(0, 0, 8, 8);
const Shape below_level = box(0, 1100, 8, 8);

TEST(PlayBounds, GiveTheGameFiveSecondsToPutThePlayerBack) {
  const auto outside_for = [](int ticks) { return WrittenPlay({}).at(in_level).at(below_level, ticks); };
  EXPECT_EQ(outside_for(299).placed_at(in_level).at(below_level, 299).kinds(in_bounds), Kinds{});
  EXPECT_EQ(outside_for(100).judged(in_bounds).ticks_to_decide, 200);
  EXPECT_EQ(outside_for(1000).kinds(in_bounds), Kinds{"left-bounds"});
  EXPECT_EQ(outside_for(1000).judged(in_bounds).faults[0].violation.tick, 2);
  EXPECT_EQ(outside_for(1).busy_at(below_level, 1000).kinds(in_bounds), Kinds{});
  EXPECT_EQ(WrittenPlay({}).at(box(996, 0, 8, 8), 1000).kinds(in_bounds), Kinds{});

  WrittenPlay ended = outside_for(200);
  ended.last().over = true;
  EXPECT_EQ(ended.judged(in_bounds).ticks_to_decide, 0);
}

// The two ways on, each of which begins with the last tick of the way in.
Kinds stuck_kinds(const WrittenPlay& way_in, const WrittenPlay& pressed, const WrittenPlay& idle) {
  return WrittenPlay::kinds_of(never_stuck.judge(std::vector{way_in.run, pressed.run, idle.run}, way_in.game));
}

TEST(PlayStuck, IsAPlayerWhomNoButtonMoves) {
  const WrittenPlay way_in = WrittenPlay({}).at(in_level);
  const WrittenPlay still = WrittenPlay({}).at(in_level, 100);
  EXPECT_EQ(stuck_kinds(way_in, still, still), Kinds{"stuck"});
  EXPECT_EQ(stuck_kinds(way_in, WrittenPlay({}).at(in_level, 99).at(box(0, -1, 8, 8)), still), Kinds{});
  EXPECT_EQ(stuck_kinds(way_in, WrittenPlay({}).at(in_level, 99).at(box(0, 4, 8, 4)), still), Kinds{"stuck"});
  const WrittenPlay shaken = WrittenPlay({}).at(in_level, 50).at(box(1, 0, 8, 8), 50);
  EXPECT_EQ(stuck_kinds(way_in, shaken, shaken), Kinds{"stuck"});
}

TEST(PlayStuck, IsNotAPlayThatEndsOrASceneThatEnds) {
  const WrittenPlay way_in = WrittenPlay({}).at(in_level);
  WrittenPlay ended = WrittenPlay({}).at(in_level, 100);
  ended.last().over = true;
  EXPECT_EQ(stuck_kinds(way_in, ended, ended), Kinds{});
  const WrittenPlay scene = WrittenPlay({}).busy_at(in_level, 95).at(in_level, 5);
  EXPECT_EQ(stuck_kinds(way_in, scene, scene), Kinds{});
}

TEST(PlayStuck, IsASceneThatNeverEndsUnlessItFollowsAGoal) {
  const WrittenPlay endless = WrittenPlay({}).busy_at(in_level, 100);
  WrittenPlay way_in = WrittenPlay({}).at(in_level);
  EXPECT_EQ(stuck_kinds(WrittenPlay(way_in).busy_at(in_level, 5), endless, endless), Kinds{"busy-for-ever"});
  way_in.last().reached = "flag";
  EXPECT_EQ(stuck_kinds(WrittenPlay(way_in).busy_at(in_level, 5), endless, endless), Kinds{});
}

TEST(PlayRules, AreOneFaultForEachTextWhateverItsNumbers) {
  WrittenPlay play({});
  for (const char* text : {"hp is -1", "hp is -20.5", "two keys"}) play.at(in_level).last().broken = text;
  EXPECT_EQ(play.kinds(rules), (Kinds{"broken-rule", "broken-rule"}));
}

TEST(PlayDeterminism, ComparesEveryKeyButOnlyBodiesWithAnEpsilon) {
  WrittenPlay first = WrittenPlay({}).at(in_level, 3);
  const auto difference = [&](const WrittenPlay& again) {
    const PlayJudgement judgement = determinism.judge(std::vector{first.run, again.run}, first.game);
    return judgement.faults.empty() ? "" : judgement.faults[0].violation.message;
  };
  WrittenPlay with_key = first;
  with_key.last().state["key"] = "true";
  const WrittenPlay shifted = WrittenPlay({}).at(in_level, 2).at(box(0.25, 0, 8, 8));
  EXPECT_EQ(difference(first), "");
  EXPECT_THAT(difference(with_key), testing::StartsWith("`state` is not the same"));
  EXPECT_THAT(difference(shifted), testing::StartsWith("the player is 0.25 px away"));
  EXPECT_THAT(difference(WrittenPlay({in_level}).at(in_level, 3)), testing::HasSubstr("other solids"));
  first.game.engine.epsilon = 0.25;
  EXPECT_EQ(difference(with_key) + difference(shifted), "");
}

TEST(PlayDeterminism, SeesNoisePastWhatTheFirstPlayLeftBehind) {
  const auto ending_at = [](double x) { return WrittenPlay({}).at(in_level, 9).at(box(x, 0, 8, 8)); };
  WrittenPlay first = ending_at(1);
  first.run.trace.ticks[2].state["coin"] = "true";
  const PlayJudgement judgement =
      determinism.judge(std::vector{first.run, ending_at(1).run, ending_at(2).run}, first.game);
  ASSERT_EQ(judgement.faults.size(), 2U);
  EXPECT_EQ(judgement.faults[0].violation.tick, 3);
  EXPECT_EQ(judgement.faults[1].violation.tick, 10);
}

TEST(PlayFrames, GiveAVariableClockTheSameButtonsAtTheSameMoments) {
  GameGreeting game{.engine = {.features = {Feature::Loop}, .clock = ClockKind::Variable}};
  const std::vector<Play> plan = frame_independence.plan({{.hold = {{18, 1}, {12, 2}}}}, game, Effort::Proof);
  ASSERT_EQ(plan.size(), 3U);
  EXPECT_EQ(plan[0].hold, (Hold{{20, 1}, {10, 2}}));
  EXPECT_EQ(plan[1].hold, (Hold{{10, 1}, {5, 2}}));
  EXPECT_EQ(plan[2].hold, (Hold{{48, 1}, {24, 2}}));
  EXPECT_EQ(plan[2].frames_ms, std::vector<double>(72, 1000.0 / 144));
}

TEST(PlayFrames, LetAVariableClockPartWhereOneRunCatchesALedge) {
  const auto kinds = [](const Shape& at_30) {
    WrittenPlay start({box(0, 100, 50, 10)});
    start.game.engine = {.features = {Feature::Loop}, .epsilon = 1, .clock = ClockKind::Variable};
    const Shape falling = box(50.5, 120, 8, 8);
    const std::vector runs{WrittenPlay(start).at(falling, 10).run, WrittenPlay(start).at(at_30, 5).run,
                           WrittenPlay(start).at(falling, 24).run};
    return WrittenPlay::kinds_of(frame_independence.judge(runs, start.game));
  };
  EXPECT_EQ(kinds(box(50.5, 121, 8, 8)), Kinds{});
  EXPECT_EQ(kinds(box(50.5, 122, 8, 8)), Kinds{"frame-times"});
  EXPECT_EQ(kinds(box(49.9, 92, 8, 8)), Kinds{});
}

TEST(PlayRecipe, ReadsAsASentence) {
  const std::vector<std::string> names{"right", "dash"};
  EXPECT_EQ(recipe_of({{41, 1}, {1, 2}}, names), "hold right for 41 ticks, then press dash");
  EXPECT_EQ(recipe_of({{1, 0}, {2, 3}, {1, 1}, {1, 2}, {9, 0}}, names, 2),
            "wait 1 tick, (3 more steps), then wait 9 ticks");
}

}  // namespace
}  // namespace tickcheck::play
