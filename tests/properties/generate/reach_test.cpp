// The generators reach the situations in which the faults are.
#include <gtest/gtest.h>

#include "checks/judging/route.hpp"
#include "engines/builtin.hpp"
#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/features.hpp"
#include "model/timing.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {
namespace {

const Greeting any_engine{.features = all_features()};

template <typename Predicate>
double share_of(std::string_view property, Predicate has_it, const Greeting& engine = any_engine,
                std::uint64_t cases = 1000) {
  int count = 0;
  for (std::uint64_t seed = 0; seed < cases; ++seed)
    count += has_it(find_property(property)->generate({seed}, engine)) ? 1 : 0;
  return static_cast<double>(count) / static_cast<double>(cases);
}

// Of a mover and any other body.
template <typename Predicate>
double share_with_pair(std::string_view property, Predicate is_it) {
  return share_of(property, [&](const Scenario& world) {
    return std::ranges::any_of(world.bodies, [&](const Body& a) {
      return is_mover(a) && std::ranges::any_of(world.bodies, [&](const Body& b) { return &a != &b && is_it(a, b); });
    });
  });
}

// When the mover's faces reach the other's on each axis.
Vec2 arrival(const Body& mover, const Body& other) {
  const Rect obstacle = Rect::of(other.box).minkowski_difference(mover.box.size);
  const auto along = [&](int axis) {
    return ((mover.velocity[axis] > 0 ? obstacle.low : obstacle.high)[axis] - mover.box.position[axis]) /
           mover.velocity[axis];
  };
  return {along(0), along(1)};
}

TEST(Generators, ReachExactTouches) {
  EXPECT_GT(
      share_with_pair("no-tunneling", [](const Body& a, const Body& b) { return overlap_depth(a.box, b.box) == 0; }),
      0.15);
}

TEST(Generators, ReachOverlaps) {
  EXPECT_GT(share_with_pair("order-independence",
                            [](const Body& a, const Body& b) { return overlap_depth(a.box, b.box) > 0; }),
            0.03);
}

TEST(Generators, ReachExactCorners) {
  const auto aims_at_corner = [](const Body& a, const Body& b) {
    return !is_mover(b) && a.velocity.x != 0 && a.velocity.y != 0 && arrival(a, b).x >= 0 &&
           arrival(a, b).x == arrival(a, b).y;
  };
  EXPECT_GT(share_with_pair("no-tunneling", aims_at_corner), 0.02);
}

TEST(Generators, ReachTiesBetweenMovers) {
  const auto mirrored = [](const Body& a, const Body& b) {
    return a.velocity != Vec2{} && a.velocity + b.velocity == Vec2{} && a.box.size == b.box.size;
  };
  EXPECT_GT(share_with_pair("order-independence", mirrored), 0.04);
}

TEST(Generators, ReachStillAxes) {
  EXPECT_GT(share_with_pair("no-tunneling",
                            [](const Body& a, const Body&) { return (a.velocity.x == 0) != (a.velocity.y == 0); }),
            0.3);
}

TEST(Generators, ReachSealedRooms) {
  const auto has_prisoner = [](const Scenario& world) {
    const auto mover = std::ranges::find_if(world.bodies, is_mover);
    if (mover == world.bodies.end()) return false;
    std::vector<Rect> obstacles;
    for (const Body& wall : world.bodies) {
      if (!is_mover(wall) && overlap_depth(wall.box, mover->box) <= 0)
        obstacles.push_back(Rect::of(wall.box).minkowski_difference(mover->box.size));
    }
    return !route_exists(mover->box.position, {2e6, 2e6}, {{-2e6, -2e6}, {2e6, 2e6}}, obstacles);
  };
  EXPECT_GT(share_of("no-tunneling", has_prisoner), 0.05);
}

TEST(Generators, ReachDeathsInTheMiddleOfALongFrame) {
  const auto dies_mid_frame = [](const Scenario& world) {
    const std::vector<int> first = first_tick_of_frames(world);
    const auto is_inner = [&](int tick) {
      return tick + 1 < first.back() && !std::ranges::binary_search(first, tick) &&
             !std::ranges::binary_search(first, tick + 1);
    };
    return std::ranges::any_of(world.inputs, [&](const Input& input) {
      return input.action == Action::Kill && input.tick > 0 && is_inner(input.tick);
    });
  };
  EXPECT_GT(share_of("no-dead-updates", dies_mid_frame), 0.05);
}

TEST(Generators, ReachFramesFromNegativeToAnHour) {
  const auto share_with_frame = [](std::string_view property, auto is_it) {
    return share_of(property, [&](const Scenario& world) { return std::ranges::any_of(*world.frames_ms, is_it); });
  };
  EXPECT_GT(share_with_frame("frame-independence", [](double ms) { return ms < 0; }), 0.03);
  EXPECT_GT(share_with_frame("frame-independence", [](double ms) { return ms == 0; }), 0.01);
  EXPECT_GT(share_with_frame("bounded-steps", [](double ms) { return ms >= 3'600'000; }), 0.01);
  EXPECT_GT(share_with_frame("bounded-steps", [](double ms) { return ms > 70'000 && ms < 1'000'000; }), 0.01);
}

TEST(Generators, ReachActionAfterALongRest) {
  const auto wakes_late = [](const Scenario& world) {
    const auto is_still = [](const Body& body) { return body.velocity == Vec2{}; };
    return world.gravity == Vec2{} && !world.inputs.empty() && std::ranges::all_of(world.bodies, is_still) &&
           std::ranges::all_of(world.inputs, [](const Input& input) { return input.tick > 120; });
  };
  for (const char* property : {"no-tunneling", "input-latency", "sensors-fire"})
    EXPECT_GT(share_of(property, wakes_late, any_engine, 10'000), 0.003) << property;  // too rare for 1,000 to tell
}

TEST(Generators, ReachAPressDuringAPauseThatEnds) {
  const auto has_one = [](const Scenario& world) {
    const std::vector<int> first = first_tick_of_frames(world);
    return std::ranges::any_of(world.inputs, [&](const Input& input) {
      return input.frame > 0 && frame_scales(world)[input.frame - 1] == 0 && first[input.frame - 1] < first.back();
    });
  };
  EXPECT_GT(share_of("input-latency", has_one), 0.01);
}

TEST(Generators, ReachCharactersInAFewCases) {
  const auto has_one = [](const Scenario& world) {
    return std::ranges::any_of(world.bodies, [](const Body& body) { return body.step_height > 0; });
  };
  EXPECT_NEAR(share_of("no-tunneling", has_one), 0.08, 0.04);
}

TEST(Generators, ReachACrawl) {
  const auto crawls = [](const Body& a, const Body&) { return a.velocity != Vec2{} && length(a.velocity) < 5; };
  EXPECT_GT(share_with_pair("no-tunneling", crawls), 0.01);
}

TEST(Generators, ReachWallsAPowerOfTwoAway) {
  const auto echoes = [](const Body& a, const Body& b) {
    const double distance = largest_part(Rect::of(a.box).centre() - Rect::of(b.box).centre());
    return distance > 4000 && distance - std::ldexp(1, std::ilogb(distance)) < largest_part(a.box.size);
  };
  EXPECT_GT(share_with_pair("no-phantom-hits", echoes), 0.01);
}

TEST(Generators, NeverLetAPressRaceTheSpawnOfItsBody) {
  const auto races = [](const Scenario& world) {
    return std::ranges::any_of(world.inputs, [&](const Input& input) {
      return input.frame > 0 && (input.action == Action::Kill || input.action == Action::Teleport) &&
             std::ranges::count(world.bodies, input.id, &Body::id) == 0;
    });
  };
  EXPECT_EQ(share_of("input-latency", races), 0);
}

TEST(Generators, MixEveryFeatureIntoTheFirstProperties) {
  for (const char* property : {"no-tunneling", "order-independence", "no-dead-updates", "frame-independence"}) {
    for (const Feature feature : {Feature::Gravity, Feature::Kill, Feature::Mass, Feature::Damage, Feature::Kinematic,
                                  Feature::Materials, Feature::Layers, Feature::Sensors, Feature::OneWay,
                                  Feature::Teleport, Feature::Spawn, Feature::Ai, Feature::LocalTime}) {
      int seed = 0;
      while (seed < 200 &&
             !features_used(find_property(property)->generate({static_cast<std::uint64_t>(seed)}, any_engine))
                  .has(feature))
        ++seed;
      EXPECT_LT(seed, 200) << property << ", feature " << static_cast<int>(feature);
    }
  }
}

TEST(Generators, KeepToNarrowGreetings) {
  const Greeting narrow[] = {
      {},
      {.features = all_features(),
       .tolerance = 1,
       .limits = {.max_speed = 900, .min_speed = 30, .min_size = 3, .max_coordinate = 2000, .grid = 1}},
      {.features = {Feature::Loop},
       .limits = {.max_speed = 2000},
       .fixed = {.tick_hz = 30, .max_frame_ms = 133, .gravity = Vec2{0, 980}}},
      {.features = all_features(), .clock = ClockKind::Variable}};
  for (const Greeting& engine : narrow) {
    for (const char* property : {"no-tunneling", "no-dead-updates", "bounded-steps"}) {
      EXPECT_GT(share_of(
                    property, [&](const Scenario& world) { return is_fair_case(world, engine); }, engine),
                0.99)
          << property;
    }
  }
}

TEST(Generators, ExerciseEachPropertyInAtLeastHalfOfItsCases) {
  const auto engine = builtin_catalog().make("reference", {});
  for (const Property* property : builtin_properties()) {
    const CheckResult result = check(*property, *engine, {.cases = 300});
    EXPECT_GE(2 * result.exercised, result.cases) << property->name();
  }
}

TEST(Generators, GiveTheSameCaseForTheSameSeed) {
  for (const Property* property : builtin_properties()) {
    EXPECT_EQ(property->generate({7}, any_engine), property->generate({7}, any_engine));
    EXPECT_NE(property->generate({7}, any_engine), property->generate({8}, any_engine));
  }
}

}  // namespace
}  // namespace tickcheck
