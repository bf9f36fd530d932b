#include <gtest/gtest.h>

#include <cmath>

#include "checks/play/geometry.hpp"
#include "written_play.hpp"

namespace tickcheck::play {
namespace {

const Shape long_floor = box(-500, 100, 1000, 16);
Shape standing(double x) { return box(x, 84, 8, 16); }

TEST(PlayGeometry, GivesTheDepthOfEveryPairOfShapes) {
  const Shape ramp = polygon({0, 0, 10, 10, 0, 10});
  EXPECT_DOUBLE_EQ(overlap_depth(box(0, 0, 10, 10), box(7, 1, 10, 10)), 3);
  EXPECT_DOUBLE_EQ(overlap_depth(box(0, 0, 10, 10), circle(13, 14, 2)), -3);
  EXPECT_DOUBLE_EQ(overlap_depth(circle(0, 0, 4), circle(3, 4, 2)), 1);
  EXPECT_DOUBLE_EQ(overlap_depth(circle(0, 0, 4), circle(0, 0, 2)), 6);
  EXPECT_DOUBLE_EQ(overlap_depth(capsule({0, 0}, {10, 0}, 1), circle(5, 2, 2)), 1);
  EXPECT_DOUBLE_EQ(overlap_depth(capsule({0, 0}, {10, 0}, 1), capsule({5, -2}, {5, 9}, 1)), 4);
  EXPECT_DOUBLE_EQ(overlap_depth(capsule({0, 0}, {10, 0}, 1), capsule({3, 3}, {20, 3}, 1)), -1);
  EXPECT_NEAR(overlap_depth(ramp, circle(6, 4, 2)), 2 - std::sqrt(2), 1e-12);
  EXPECT_NEAR(overlap_depth(ramp, box(4, -4, 10, 10)), std::sqrt(2), 1e-12);
  EXPECT_NEAR(overlap_depth(ramp, polygon({0, 0, 10, 0, 10, 10})), 0, 1e-12);
}

TEST(PlayTunneling, FindsACrossingByEachShapeOfEachShape) {
  const std::vector<Shape> walls{box(0, -60, 2, 160), capsule({1, -60}, {1, 100}, 1),
                                 polygon({0, 100, 2, 100, 1, -60})};
  for (const Shape& wall : walls) {
    EXPECT_EQ(WrittenPlay({long_floor, wall}).at(standing(-10)).at(standing(6)).kinds(), Kinds{"crossed-wall"});
    EXPECT_EQ(WrittenPlay({long_floor, wall}).at(circle(-6, 95, 5)).at(circle(9, 95, 5)).kinds(),
              Kinds{"crossed-wall"});
    EXPECT_EQ(
        WrittenPlay({long_floor, wall}).at(capsule({-6, 85}, {-6, 95}, 5)).at(capsule({9, 85}, {9, 95}, 5)).kinds(),
        Kinds{"crossed-wall"});
  }
}

TEST(PlayTunneling, FindsADashThroughOneTileAndAFallThroughASeam) {
  EXPECT_EQ(WrittenPlay({long_floor, box(0, 84, 16, 16)}).at(standing(-20)).at(standing(28)).kinds(),
            Kinds{"crossed-wall"});
  EXPECT_EQ(
      WrittenPlay({box(-16, 100, 16, 4), box(0, 100, 16, 4)}).at(box(-4, 80, 8, 16)).at(box(-4, 105, 8, 16)).kinds(),
      Kinds{"crossed-wall"});
}

TEST(PlayTunneling, FindsACrossingOnTheTickOfACrouch) {
  EXPECT_EQ(WrittenPlay({long_floor, box(0, 0, 2, 100)}).at(standing(-10)).at(box(6, 92, 8, 8)).kinds(),
            Kinds{"crossed-wall"});
}

TEST(PlayTunneling, LetsABodyGoRoundWhatIsInItsWay) {
  EXPECT_EQ(WrittenPlay({box(0, 0, 50, 50)}).at(box(-8, 20, 8, 8)).at(box(20, -8, 8, 8)).kinds(), Kinds{});
  // Over the peak of two slopes, over a boulder, and over a thin post by its own rounding.
  EXPECT_EQ(WrittenPlay({polygon({-50, 100, 0, 50, 50, 100})}).at(box(-20, 54, 8, 8)).at(box(12, 54, 8, 8)).kinds(),
            Kinds{});
  EXPECT_EQ(WrittenPlay({long_floor, circle(0, 100, 6)}).at(circle(-11, 96, 4)).at(circle(11, 96, 4)).kinds(), Kinds{});
  EXPECT_EQ(WrittenPlay({long_floor, box(0, 96, 1, 4)}).at(circle(-8, 92, 8)).at(circle(9, 92, 8)).kinds(), Kinds{});
}

TEST(PlayTunneling, LetsABodyClimbOnlyWhatItsStepHeightAllows) {
  WrittenPlay play({long_floor, box(0, 94, 2, 6)});
  play.at(standing(-8)).at(standing(2));
  EXPECT_EQ(play.kinds(), Kinds{"crossed-wall"});
  play.game.engine.step_height = 6;
  EXPECT_EQ(play.kinds(), Kinds{});
}

TEST(PlayTunneling, ReportsASinkingOnceAndOnlyPastTheTolerance) {
  WrittenPlay play({long_floor});
  play.at(standing(0)).at(box(0, 84.5, 8, 16), 100);
  ASSERT_EQ(play.kinds(), Kinds{"ends-inside"});
  EXPECT_EQ(play.judged(no_tunneling).faults[0].violation.size, 0.5);
  play.game.engine.tolerance = 0.5;
  EXPECT_EQ(play.kinds(), Kinds{});
}

TEST(PlayTunneling, ExcusesAPlacedBodyForASecond) {
  const auto in_floor_for = [](int ticks) {
    return WrittenPlay({long_floor, box(0, 0, 2, 100)})
        .at(standing(-50))
        .placed_at(box(50, 90, 8, 16))
        .at(box(50, 90, 8, 16), ticks);
  };
  EXPECT_EQ(in_floor_for(59).at(standing(50)).kinds(), Kinds{});
  EXPECT_GT(in_floor_for(10).judged(no_tunneling).ticks_to_decide, 0);
  EXPECT_EQ(in_floor_for(200).kinds(), Kinds{"stays-inside"});
  EXPECT_EQ(in_floor_for(0).busy_at(box(50, 90, 8, 16), 200).kinds(), Kinds{});
}

TEST(PlayTunneling, FollowsSolidsThatGoAndCome) {
  const Shape door = box(0, 0, 4, 100);
  WrittenPlay play({long_floor, door});
  play.at(standing(-8)).last().removed = {2};
  play.at(standing(-2)).last().added = {{7, door}};  // it shuts on the player, who is then put out
  play.at(standing(1)).at(standing(4));
  EXPECT_EQ(play.kinds(), Kinds{});
  EXPECT_EQ(play.at(standing(-9)).kinds(), Kinds{"crossed-wall"});
  EXPECT_EQ(play.judged(no_tunneling).faults[0].violation.ids, (std::vector<BodyId>{1, 7}));
}

TEST(PlayTunneling, JudgesOtherBodiesFromTheirSecondTick) {
  WrittenPlay play({long_floor, box(0, 0, 2, 100)});
  play.at(standing(-50)).at(standing(-50)).last().bodies.push_back({5, circle(-5, 50, 1)});
  EXPECT_EQ(play.kinds(), Kinds{});
  play.at(standing(-50)).last().bodies.push_back({5, circle(5, 50, 1)});
  EXPECT_EQ(play.kinds(), Kinds{"crossed-wall"});
}

TEST(PlayTunneling, FindsAFallThroughALedgeThatNoButtonAskedFor) {
  const auto fall = [](Buttons buttons, int ticks_since) {
    WrittenPlay play({box(-50, 100, 100, 4)}, true);
    return play.at(box(0, 50, 8, 16), 1, buttons)
        .at(box(0, 80, 8, 16), ticks_since, WrittenPlay::right)
        .at(box(0, 90, 8, 16))
        .kinds();
  };
  EXPECT_EQ(fall(0, 1), Kinds{"crossed-one-way"});
  EXPECT_EQ(fall(WrittenPlay::down, 20), Kinds{});
  EXPECT_EQ(fall(WrittenPlay::down, 40), Kinds{"crossed-one-way"});
}

TEST(PlayTunneling, LetsADropGoOnUntilThePlayerLands) {
  WrittenPlay play({box(-50, 100, 100, 4), box(-50, 200, 100, 4)}, true);
  play.at(standing(0), 2, WrittenPlay::down);
  for (int y = 85; y < 230; ++y) play.at(box(0, y, 8, 16));
  EXPECT_EQ(play.kinds(), Kinds{});
}

TEST(PlayTunneling, LetsABodyJumpIntoALedgeAndWalkOffOne) {
  const std::vector<Shape> ledge{box(-50, 100, 100, 4)};
  EXPECT_EQ(WrittenPlay(ledge, true)
                .at(box(0, 110, 8, 16))
                .at(box(0, 86, 8, 16))
                .at(standing(0))
                .at(box(0, 86, 8, 16))
                .kinds(),
            Kinds{});
  EXPECT_EQ(WrittenPlay(ledge, true).at(standing(44), 2).at(box(47, 85, 8, 16)).at(box(47, 90, 8, 16)).kinds(),
            Kinds{});
}

}  // namespace
}  // namespace tickcheck::play
