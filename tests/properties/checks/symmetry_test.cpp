#include <gtest/gtest.h>

#include <functional>

#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

// Runs the whole plan. `ends_at` gives the place of each mover after the one tick.
std::string symmetry_outcome(const Scenario& world, const std::function<Vec2(const Scenario&, const Body&)>& ends_at) {
  std::vector<Run> runs;
  for (const Scenario& scenario : find_property("symmetry")->plan(world, able)) {
    Tick tick;
    for (const Body& body : scenario.bodies) {
      if (body.kind != Kind::Static) tick.bodies.push_back({.id = body.id, .position = ends_at(scenario, body)});
    }
    runs.push_back({scenario, {.ticks = {tick}}});
  }
  return outcome("symmetry", runs);
}

// It is 10 px from the wall, and would go 20.
const Scenario shot_at_wall{.bodies = {wall(1, {120, -500, 10, 1000}), mover(2, {100, 0, 10, 10}, {1200, 0})},
                            .ticks = 1};

// Against the wall, less a gap.
Vec2 stopped(const Scenario& scenario, const Body& body, double gap) {
  const Box& fence = scenario.bodies[0].box;
  return {body.velocity.x > 0 ? fence.position.x - 10 - gap : fence.position.x + 10 + gap, body.box.position.y};
}

TEST(Symmetry, BothSidesOfAWallAreAlike) {
  EXPECT_EQ(symmetry_outcome(shot_at_wall, [](const Scenario& s, const Body& b) { return stopped(s, b, 0); }), "held");
  EXPECT_EQ(symmetry_outcome(shot_at_wall,
                             [](const Scenario& s, const Body& b) { return stopped(s, b, b.velocity.x < 0 ? 1 : 0); }),
            "mirror-differs");
}

TEST(Symmetry, EveryPlaceIsAlike) {
  const auto by_cell = [](const Scenario& s, const Body& b) {
    return stopped(s, b, static_cast<int>(s.bodies[0].box.position.x) % 2 == 0 ? 0 : 1);
  };
  EXPECT_EQ(symmetry_outcome(shot_at_wall, by_cell), "depends-on-place");
}

TEST(Symmetry, ABodyThatIsHitFromBothSidesGoesByTheOrderOfTheHits) {
  const Scenario pincer{
      .bodies = {mover(1, {-10, 0, 10, 10}, {600, 0}), mover(2, {0, 0, 10, 10}), mover(3, {10, 0, 10, 10}, {-1, 0})},
      .ticks = 1};
  const auto rightward_first = [](const Scenario& scenario, const Body& body) {
    return body.box.position + Vec2{scenario.bodies[0].velocity.x > 0 ? 10.0 : 0.0, 0};
  };
  EXPECT_EQ(symmetry_outcome(pincer, rightward_first), "idle");
}

TEST(Symmetry, AnExactCornerIsATie) {
  const Scenario corner{.bodies = {wall(1, {15, 15, 10, 10}), mover(2, {0, 0, 10, 10}, {600, 600})}, .ticks = 1};
  // It is stopped on the axis where it is further from the block. On a tie, one that goes right is stopped on x.
  const auto slides = [](const Scenario& scenario, const Body& body) {
    const Vec2 to_block = scenario.bodies[0].box.position - body.box.position;
    const double lead = std::abs(to_block.x) - std::abs(to_block.y);
    const int axis = lead > 0 || (lead == 0 && body.velocity.x > 0) ? 0 : 1;
    Vec2 end = body.box.position + body.velocity * (1.0 / 60);
    end[axis] = scenario.bodies[0].box.position[axis] - std::copysign(10, body.velocity[axis]);
    return end;
  };
  EXPECT_EQ(symmetry_outcome(corner, slides), "idle");
}

TEST(Symmetry, EitherOfTwoThatMeetHeadOnMayMoveFirst) {
  const Scenario duel{.bodies = {mover(1, {0, 0, 10, 10}, {600, 0}), mover(2, {20, 0, 10, 10}, {-600, 0})}, .ticks = 1};
  const auto rightward_first = [](const Scenario&, const Body& body) {
    return body.box.position + Vec2{body.velocity.x > 0 ? 10.0 : 0.0, 0};
  };
  EXPECT_EQ(symmetry_outcome(duel, rightward_first), "idle");
}

TEST(Symmetry, AWorldWithAnUpIsNotTurnedUpsideDown) {
  Scenario ledge{.gravity = {0, 980}, .bodies = {wall(1, {0, 20, 50, 2}), mover(2, {10, 0, 10, 10})}, .ticks = 1};
  const auto is_turned = [&] {
    return std::ranges::any_of(find_property("symmetry")->plan(ledge, able),
                               [](const Scenario& s) { return s.gravity.y < 0; });
  };
  EXPECT_TRUE(is_turned());
  ledge.bodies[0].one_way = true;
  EXPECT_FALSE(is_turned());
}

}  // namespace
}  // namespace tickcheck::sketch
