#include <gmock/gmock.h>

#include "engines/builtin.hpp"
#include "formats/scenario_json.hpp"
#include "generate/base_scenario.hpp"
#include "model/edit.hpp"
#include "model/validate.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {
namespace {

// Thick rock, far from the origin, with a cave of 6 x 4 tiles in every 12 x 12.
Scenario cave_level(int side = 36) {
  Scenario level{.frames_ms = {{16.7, 16.6, 33.4, 8.1, 120, 16.7, 2.5, 16.8}}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (x % 12 >= 3 && x % 12 < 9 && y % 12 >= 4 && y % 12 < 8) continue;
      const Box box{{1000 + 16.0 * x, 500 + 16.0 * y}, {16, 16}};
      level.bodies.push_back({.id = std::ssize(level.bodies) + 1, .kind = Kind::Static, .box = box});
    }
  }
  return level;
}

// A player and a hunter on a long floor, with an input every 20 ticks for a minute.
Scenario long_play() {
  Scenario play{.gravity = {0, 980}, .ticks = 3600};
  for (int i = 1; i <= 100; ++i)
    play.bodies.push_back({.id = i, .kind = Kind::Static, .box = {{16.0 * i, 100}, {16, 16}}});
  play.bodies.push_back({.id = 101, .box = {{100, 80}, {10, 20}}});
  play.bodies.push_back({.id = 102, .box = {{1400, 80}, {10, 20}}, .ai = Ai{.target = 101}});
  for (int tick = 20; tick <= 3600; tick += 20) {
    play.inputs.push_back({.tick = tick, .id = 101, .value = {tick % 40 == 0 ? 50.0 : -50.0, -tick / 20.0}});
  }
  return play;
}

void expect_true_to_the_level(const Scenario& grown, const Scenario& level) {
  const Rect bounds = Rect::of(level.bodies.front().box).joined(Rect::of(level.bodies.back().box));
  for_each_body(grown, [&](const Body& body) {
    if (body.id <= std::ssize(level.bodies)) {
      EXPECT_EQ(body.box, level.bodies[body.id - 1].box) << format_scenario(grown);
    } else if (is_mover(body)) {
      const auto overlaps = [&](const Body& tile) { return overlap_depth(tile.box, body.box) > 0; };
      EXPECT_TRUE(std::ranges::none_of(level.bodies, overlaps) && bounds.overlaps(Rect::of(body.box)))
          << format_scenario(grown);
    }
  });
}

TEST(Growth, BodiesStartInTheCavesOfTheWholeLevel) {
  const Scenario level = cave_level();
  const BaseScenario base_scenario(level);
  const Greeting engine = builtin_catalog().make("reference")->greeting();
  Dice dice(1);
  for (const Property* property : builtin_properties()) {
    for (int i = 0; i < 50; ++i) {
      const std::optional<Scenario> grown = base_scenario.grow(*property, engine, dice);
      ASSERT_TRUE(grown && is_valid(*grown)) << property->name();
      expect_true_to_the_level(*grown, level);
    }
  }
}

TEST(Growth, TheReferenceHoldsEveryPropertyOnALevelAndOnALongPlay) {
  const auto engine = builtin_catalog().make("reference");
  for (const Scenario& base : {cave_level(), long_play()}) {
    for (const Property* property : builtin_properties()) {
      const CheckResult result = check(*property, *engine, {.cases = 100, .grow_from = {base}});
      EXPECT_EQ(result.verdict, Verdict::Pass) << property->name() << ": " << result.message;
      // These two need a body that is clear of corners, and a level of tiles has few such places.
      const bool needs_a_face = property->name() == "contact-events" || property->name() == "symmetry";
      EXPECT_GE(result.exercised, needs_a_face ? 15 : 25) << property->name();
    }
  }
}

TEST(Growth, AFindingIsAFewTilesAtTheirPlace) {
  const Scenario level = cave_level();
  const std::pair<const char*, const char*> faults[] = {{"textbook", "no-tunneling"},
                                                        {"textbook", "no-phantom-hits"},
                                                        {"box2d", "order-independence"},
                                                        {"box2d", "no-phantom-hits"}};
  for (const auto& [name, property] : faults) {
    std::unique_ptr<Engine> engine;
    try {
      engine = builtin_catalog().make(name);
    } catch (const EngineUnusable&) {
      GTEST_SKIP() << name << " is not built";
    }
    const CheckResult result = check(*find_property(property), *engine, {.grow_from = {level}});
    ASSERT_EQ(result.verdict, Verdict::Fail) << name << " " << property;
    EXPECT_LE(count_bodies(result.finding->scenarios.front()), 4) << name << " " << property;
    expect_true_to_the_level(result.finding->scenarios.front(), level);
  }
}

TEST(Growth, PlotsStaySmallAndReachTheWorstStutterOfALongCapture) {
  Scenario level = cave_level(200);
  level.frames_ms.emplace(500'000, 16.7).at(345'678) = 900;
  const BaseScenario base_scenario(level);
  Dice dice(1);
  int stutters = 0;
  for (int i = 0; i < 300; ++i) {
    const Scenario excerpt = base_scenario.excerpt(dice);
    ASSERT_LE(excerpt.bodies.size(), 40U);
    stutters += std::ranges::max(*excerpt.frames_ms) == 900 ? 1 : 0;
  }
  EXPECT_GE(stutters, 15);
}

TEST(Growth, PlotsDrawOnTheLateInputsOfALongPlay) {
  const Scenario play = long_play();
  const BaseScenario base_scenario(play);
  Dice dice(1);
  double latest_tick = 0;
  for (int i = 0; i < 200; ++i) {
    const Scenario excerpt = base_scenario.excerpt(dice);
    ASSERT_TRUE(is_valid(excerpt)) << format_scenario(excerpt);
    for (const Input& input : excerpt.inputs) latest_tick = std::max(latest_tick, -20 * input.value.y);
  }
  EXPECT_GT(latest_tick, 3000);
}

TEST(Growth, ALevelBeyondTheEnginesRangeGivesNoCase) {
  const Scenario level = cave_level();
  Dice dice(1);
  EXPECT_FALSE(BaseScenario(level).grow(*find_property("no-tunneling"), {.limits = {.max_coordinate = 400}}, dice));
}

TEST(Growth, OnlyAnOuterWallHasAWrongSide) {
  const auto wall = [](BodyId id, Box box) { return Body{.id = id, .kind = Kind::Static, .box = box}; };
  const std::vector floor_with_gap = {wall(1, {{0, 0}, {90, 30}}), wall(2, {{100, 0}, {90, 30}})};
  EXPECT_TRUE(FreeSpace(floor_with_gap).is_inside({{50, -20}, {5, 5}}));
  const std::vector floor_and_ledge = {wall(1, {{0, 100}, {200, 10}}), wall(2, {{50, 0}, {20, 10}})};
  EXPECT_TRUE(FreeSpace(floor_and_ledge).is_inside({{50, -20}, {5, 5}}));
  EXPECT_FALSE(FreeSpace(floor_and_ledge).is_inside({{50, 110}, {5, 5}}));
}

}  // namespace
}  // namespace tickcheck
