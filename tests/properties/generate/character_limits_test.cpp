// The limits that a character controller states: max_size, max_movers and max_fall_speed.
#include <gmock/gmock.h>

#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/features.hpp"
#include "model/fit.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {
namespace {

const Greeting small_game{.features = all_features(),
                          .limits = {.max_size = 12.5, .max_movers = 2, .max_fall_speed = 400}};

const Scenario one_faller{.gravity = {0, 900},
                          .bodies = {{.id = 1, .kind = Kind::Static, .box = {{0, 100}, {500, 16}}},
                                     {.id = 2, .box = {{0, 0}, {12.5, 8}}, .velocity = {900, 400}}},
                          .ticks = 600};

TEST(CharacterLimits, EachIsNamedWhenPassedAndMendedByConforming) {
  ASSERT_TRUE(is_fair_case(one_faller, small_game));
  const std::pair<const char*, void (*)(Scenario&)> changes[] = {
      {"max_size", [](Scenario& world) { world.bodies[1].box.size.y = 13; }},
      {"max_fall_speed", [](Scenario& world) { world.bodies[1].velocity.y = 401; }},
      {"max_fall_speed", [](Scenario& world) { world.gravity = {900, 0}; }},
      {"max_fall_speed", [](Scenario& world) { world.inputs = {{.tick = 1, .id = 2, .value = {0, 500}}}; }},
      {"max_movers", [](Scenario& world) {
         for (const BodyId id : {3, 4}) {
           world.inputs.push_back({1, 0, id, Action::Spawn, {}, Body{.id = id, .box = {{}, {4, 4}}}});
         }
       }}};
  for (const auto& [limit, change] : changes) {
    Scenario world = one_faller;
    change(world);
    EXPECT_THAT(misfit(world, small_game), testing::Optional(testing::HasSubstr(limit)));
    EXPECT_TRUE(conform(world, small_game)) << limit;
    EXPECT_EQ(world.bodies[0], one_faller.bodies[0]);
  }
}

TEST(CharacterLimits, ATerminalVelocityLetsAFallLast) {
  Greeting engine = small_game;
  engine.limits.max_speed = 1000;
  EXPECT_TRUE(stays_within_limits(one_faller, engine));
  engine.limits.max_fall_speed.reset();
  EXPECT_FALSE(stays_within_limits(one_faller, engine));
}

TEST(CharacterLimits, EveryPropertyGeneratesWithinThem) {
  for (const Property* property : builtin_properties()) {
    int fair = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      const Scenario world = property->generate({seed}, small_game);
      fair += is_fair_case(world, small_game) && count_movers(world) > 0 ? 1 : 0;
    }
    EXPECT_GE(fair, 190) << property->name();
  }
}

}  // namespace
}  // namespace tickcheck
