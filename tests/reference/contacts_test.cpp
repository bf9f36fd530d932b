// Contacts as data.
#include <gtest/gtest.h>

#include "reference/scenes.hpp"

namespace tickcheck::reference {

TEST(Contacts, AnImpactHasItsNormalAndItsSpeed) {
  World world = world_of({}, {{.key = 1, .box = {0, 0, 4, 4}, .velocity = {60, 0}},
                              {.key = 2, .box = {8, 0, 4, 4}, .velocity = {-600, 0}},
                              {.key = 3, .box = {50, 0, 4, 4}, .velocity = {30, 900}, .restitution = 1},
                              wall({40, 14, 40, 4})});
  world.step();
  ASSERT_EQ(world.events().size(), 2);
  EXPECT_EQ(world.events()[0].body.key, 2);
  EXPECT_EQ(world.events()[0].normal, (Vec2{1, 0}));
  EXPECT_EQ(world.events()[0].speed, 660);
  EXPECT_EQ(world.events()[1].normal, (Vec2{0, -1}));
  EXPECT_EQ(world.events()[1].speed, 900);
}

TEST(Contacts, EachEndsOnceHoweverItEnds) {
  using End = std::function<void(World&)>;
  for (const End& end : std::vector<End>{[](World& world) { world.set_velocity(world.find(1), {0, -600}); },
                                         [](World& world) { world.teleport(world.find(1), {99, 99}); },
                                         [](World& world) { world.kill(world.find(2)); },
                                         [](World& world) { world.set_hp(world.find(1), 0); },
                                         [](World& world) { world.set_sensor(world.find(2), true); },
                                         [](World& world) { world.set_kind(world.find(1), Kind::Static); },
                                         [](World& world) { world.set_layers(world.find(1), 1, 0); }}) {
    for (const bool reported : {true, false}) {
      World world = world_of({.gravity = {0, 900}, .contact_end_events = reported},
                             {{.key = 1, .box = {0, 0, 4, 4}}, {.key = 2, .kind = Kind::Static, .box = {0, 4, 4, 4}}});
      EXPECT_EQ(run(world, 5, EventType::ContactEnd), 0);
      end(world);
      EXPECT_EQ(run(world, 5, EventType::ContactEnd), reported ? 1 : 0);
    }
  }
}

TEST(Contacts, AreListedForBothBodiesUntilTheyPart) {
  World world = world_of({.gravity = {0, 900}}, {{.key = 1, .box = {0, 0, 10, 10}, .velocity = {60, 0}},
                                                 {.key = 2, .kind = Kind::Static, .box = {10, 0, 4, 10}},
                                                 {.key = 3, .kind = Kind::Static, .box = {-6, 10, 10, 4}},
                                                 {.key = 4, .kind = Kind::Static, .box = {4, 10, 10, 4}}});
  const BodyId body = world.find(1);
  run(world, 3);
  const auto who = [&](Key key) { return Identity{world.find(key), key}; };
  EXPECT_EQ(world.contacts(body), (std::vector<Contact>{{who(2), {-1, 0}}, {who(3), {0, -1}}, {who(4), {0, -1}}}));
  EXPECT_EQ(world.contacts(world.find(3)), (std::vector<Contact>{{who(1), {0, 1}}}));
  EXPECT_EQ(world.ground(body), world.find(4));
  world.kill(world.find(4));
  EXPECT_EQ(world.ground(body), world.find(3));
  EXPECT_TRUE(world.body(body).blocked.bottom);
  world.teleport(body, {0, -50});
  EXPECT_TRUE(world.contacts(body).empty());
  EXPECT_FALSE(world.ground(body));
  EXPECT_EQ(world.body(body).blocked, Sides{});
  EXPECT_THROW(world.contacts({}), std::out_of_range);
}

}  // namespace tickcheck::reference
