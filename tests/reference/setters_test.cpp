#include <gtest/gtest.h>

#include "reference/scenes.hpp"

namespace tickcheck::reference {

TEST(Setters, GiveTheWorldThatTheDefinitionWould) {
  const BodyDef wanted{.kind = Kind::Kinematic,
                       .box = {0, 0, 6, 2},
                       .mass = 3,
                       .restitution = 0.5,
                       .friction = 2,
                       .sensor = true,
                       .character = Character{1, 2, 3}};
  World world;
  const BodyId id = world.spawn(wall({0, 0, 4, 4}));
  EXPECT_TRUE(world.set_kind(id, wanted.kind) && world.set_size(id, {6, 2}, {0, 0}) && world.set_mass(id, 3) &&
              world.set_restitution(id, 0.5) && world.set_friction(id, 2) && world.set_sensor(id, true) &&
              world.set_character(id, wanted.character));
  EXPECT_EQ(world.definition(id), wanted);
  EXPECT_EQ(world.hash(), world_of({}, {wanted}).hash());
}

TEST(Setters, RefuseBadValuesAndStaleIds) {
  World world({.collision = Collision::Substep, .thinnest_solid = 2});
  const BodyId id = world.spawn({.box = {0, 0, 1, 1}, .sensor = true});
  const std::uint64_t before = world.hash();
  EXPECT_THROW(world.set_mass(id, 0), std::invalid_argument);
  EXPECT_THROW(world.set_friction(id, -1), std::invalid_argument);
  EXPECT_THROW(world.set_restitution(id, 2), std::invalid_argument);
  EXPECT_THROW(world.set_kind(id, Kind{9}), std::invalid_argument);
  EXPECT_THROW(world.set_size(id, {0, 1}), std::invalid_argument);
  EXPECT_THROW(world.set_size(id, {1, 1}, {2, 0}), std::invalid_argument);
  EXPECT_THROW(world.set_character(id, Character{-1}), std::invalid_argument);
  EXPECT_THROW(world.set_sensor(id, false), std::invalid_argument);
  EXPECT_FALSE(world.set_kind({}, Kind::Static) || world.set_size({}, {4, 4}) || world.drop_through({}));
  EXPECT_EQ(world.hash(), before);
}

TEST(Setters, ABodyCrouchesOnItsFeetAndCannotStandUpIntoAWall) {
  World world = world_of({.gravity = {0, 900}}, {wall({-50, 0, 200, 4}), wall({20, -30, 20, 14})});
  const BodyId id = world.spawn({.box = {0, -32, 10, 32}, .velocity = {60, 0}});
  run(world, 1);
  ASSERT_TRUE(world.set_size(id, {10, 16}));
  EXPECT_EQ(run(world, 24), 0);
  EXPECT_FALSE(world.set_size(id, {10, 32}));
  EXPECT_EQ(world.body(id).box, (Box{25, -16, 10, 16}));
  EXPECT_EQ(run(world, 15, EventType::Died), 0);
  EXPECT_TRUE(world.set_size(id, {10, 32}));
  EXPECT_EQ(world.body(id).box, (Box{40, -32, 10, 32}));
}

TEST(Setters, ATileThatComesLooseKeepsItsIdAndItsContacts) {
  World world = world_of({.gravity = {0, 900}}, {{.box = {0, -4, 4, 4}}, wall({0, 20, 4, 4})});
  const BodyId tile = world.spawn(wall({0, 0, 4, 4}));
  EXPECT_EQ(run(world, 2), 1);
  world.set_kind(tile, Kind::Dynamic);
  EXPECT_EQ(world.contacts(tile).size(), 1);
  EXPECT_EQ(run(world, 30), 1);
  EXPECT_EQ(world.body(tile).box.y, 16);
  world.set_kind(tile, Kind::Static);
  EXPECT_EQ(run(world, 5), 0);
  EXPECT_EQ(world.movers().size(), 1);
}

TEST(Setters, ASensorThatIsSwitchedOffBecomesSolidWithNoExit) {
  World world = world_of({}, {{.key = 1, .box = {0, 0, 4, 4}}});
  const BodyId zone = world.spawn({.kind = Kind::Static, .box = {3, 0, 4, 4}, .sensor = true});
  EXPECT_EQ(run(world, 2, EventType::Enter), 1);
  world.set_sensor(zone, false);
  EXPECT_EQ(run(world, 2, EventType::Exit), 0);
  EXPECT_EQ(world.body(1).box.x, -1);
}

TEST(FrictionRules, CombineTheTwoCoefficients) {
  const auto speed_lost = [](FrictionRule rule, double own) {
    World world = world_of({.gravity = {0, 600}, .friction_rule = rule},
                           {{.key = 1, .box = {0, 0, 4, 4}, .velocity = {100, 0}, .friction = own},
                            {.kind = Kind::Static, .box = {0, 4, 99, 4}, .friction = 0.5}});
    World restored;
    restored.restore(world.snapshot());
    restored.step();
    return 100 - restored.body(1).velocity.x;
  };
  EXPECT_NEAR(speed_lost(WorldDef{}.friction_rule, 0.25), 5, 1e-6);
  EXPECT_NEAR(speed_lost(FrictionRule::Lesser, 0.25), 2.5, 1e-6);
  EXPECT_NEAR(speed_lost(FrictionRule::Mean, 0.25), 3.75, 1e-6);
  EXPECT_NEAR(speed_lost(FrictionRule::Product, 0.25), 1.25, 1e-6);
  EXPECT_EQ(speed_lost(FrictionRule::Lesser, 0), 0);
}

}  // namespace tickcheck::reference
