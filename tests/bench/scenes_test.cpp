#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "measure/audit.hpp"
#include "model/validate.hpp"
#include "scenes/layout.hpp"

namespace tickcheck::bench {
namespace {

std::vector<BodyState> start_of(const BenchScene& scene) {
  std::vector<BodyState> states;
  for (const Body& body : scene.scenario.bodies) {
    if (body.kind != Kind::Static) states.push_back({body.id, body.box.position, body.velocity});
  }
  return states;
}

double covered_share(const BenchScene& scene) {
  double area = 0;
  for (const Body& body : scene.scenario.bodies) {
    if (body.kind != Kind::Static) area += body.box.size.x * body.box.size.y;
  }
  return area / (scene.room.size.x * scene.room.size.y);
}

BenchScene room_with(std::initializer_list<Body> bodies) {
  BenchScene scene = walled_room({1000, 1000});
  for (const Body& body : bodies) add_body(scene, body);
  return scene;
}

TEST(BenchScenes, AreValidAndStartInsideTheirRoomsWithoutOverlap) {
  for (const SceneEntry& entry : standard_scenes()) {
    SCOPED_TRACE(entry.name);
    const BenchScene scene = entry.make();
    const Audit start = audit(scene, start_of(scene), 0);
    EXPECT_TRUE(is_valid(scene.scenario));
    EXPECT_EQ(start.escaped, 0);
    EXPECT_EQ(start.worst_overlap_px, 0);
    EXPECT_LE(scene.first_timed_tick, scene.samples());
    EXPECT_TRUE(std::ranges::is_sorted(scene.scenario.inputs, {}, &Input::tick));
    EXPECT_TRUE(is_audited(scene, scene.scenario.ticks));
  }
}

TEST(BenchScenes, HaveTheStatedSizes) {
  const auto census = [](const char* name) {
    const BenchScene scene = find_scene(name).make();
    return std::pair<int, int>(scene.movers(), std::ssize(scene.scenario.bodies) - scene.movers());
  };
  EXPECT_EQ(census("bullets"), std::pair(10'000, 1000));
  EXPECT_EQ(census("tiles"), std::pair(1000, 50'004));
  EXPECT_EQ(census("pile"), std::pair(2000, 4));
  EXPECT_EQ(census("tiny"), std::pair(16, 4));
  EXPECT_NEAR(covered_share(find_scene("sparse-10k").make()), 0.05, 0.001);
  EXPECT_NEAR(covered_share(find_scene("crowd").make()), 0.4, 0.001);
  EXPECT_EQ(find_scene("crowd").make().scenario.bodies, find_scene("jam").make().scenario.bodies);
}

TEST(BenchScenes, WorstCasesComeAtOneAndTenTimesTheSize) {
  const std::span<const SceneEntry> scenes = worst_case_scenes();
  for (std::size_t i = 0; i < scenes.size(); i += 2) {
    const BenchScene small = scenes[i].make();
    const BenchScene large = scenes[i + 1].make();
    EXPECT_NEAR(static_cast<double>(large.movers()) / small.movers(), 10, 0.01) << scenes[i].name;
    EXPECT_TRUE(is_valid(large.scenario)) << scenes[i].name;
  }
}

TEST(BenchScenes, TheCrowdHeadsForTheCentre) {
  const Vec2 velocity = *find_scene("crowd").make().steering({.id = 5, .position = {292, -408}}, 1);
  EXPECT_DOUBLE_EQ(velocity.x, -60);
  EXPECT_DOUBLE_EQ(velocity.y, 80);
}

TEST(BenchScenes, OnlyASlowBulletIsFiredAgain) {
  const Steering steer = find_scene("bullets").make().steering;
  EXPECT_FALSE(steer({.id = 2000, .velocity = Vec2{0, 2500}}, 3));
  const std::optional<Vec2> shot = steer({.id = 2000, .velocity = Vec2{0, 1500}}, 3);
  ASSERT_TRUE(shot);
  EXPECT_GE(std::hypot(shot->x, shot->y), 2000);
  EXPECT_LE(std::hypot(shot->x, shot->y), 20'000);
}

TEST(BenchAudit, CountsBodiesOutsideMissingOrNotFinite) {
  const Body crate{.box = {{}, {10, 10}}};
  const BenchScene scene = room_with({crate, crate, crate, crate});
  const std::vector<BodyState> states{{5, {0, 0}}, {6, {600, 0}}, {7, {std::numeric_limits<double>::quiet_NaN(), 0}}};
  EXPECT_EQ(audit(scene, states, 1).escaped, 3);
}

TEST(BenchAudit, FindsTheDeepestOverlapOfPairsThatShouldMeet) {
  const BenchScene crates = room_with({{.box = {{0, 60}, {10, 10}}}, {.box = {{7, 62}, {10, 10}}}});
  EXPECT_EQ(audit(crates, start_of(crates), 1).worst_overlap_px, 3);
  const BenchScene in_wall = room_with({{.box = {{0, 492}, {10, 10}}}});
  EXPECT_EQ(audit(in_wall, start_of(in_wall), 1).worst_overlap_px, 2);
  const Body ghost{.box = {{}, {10, 10}}, .layer = 2, .mask = 1};
  const BenchScene ghosts = room_with({ghost, ghost});
  EXPECT_EQ(audit(ghosts, start_of(ghosts), 1).worst_overlap_px, 0);
}

TEST(BenchAudit, HashSeesOneBitAndNoOrder) {
  std::vector<BodyState> states{{1, {1, 2}, Vec2{3, 4}}, {2, {5, 6}, Vec2{7, 8}}};
  const std::uint64_t hash = state_hash(states);
  std::swap(states[0], states[1]);
  EXPECT_EQ(state_hash(states), hash);
  states[0].velocity->y = std::nextafter(8.0, 9.0);
  EXPECT_NE(state_hash(states), hash);
}

TEST(BenchAudit, RefusesABodyThatIsNotInTheScene) {
  const std::vector<BodyState> states{{99}};
  EXPECT_THROW(audit(room_with({}), states, 1), std::runtime_error);
}

}  // namespace
}  // namespace tickcheck::bench
