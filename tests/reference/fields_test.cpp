// Every field of a BodyDef must survive each form that a body takes.
#include <chrono>
#include <cstdint>
#include <set>

#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

// Each differs from the first in one field.
std::vector<BodyDef> one_change_each() {
  const BodyDef plain{.box = {0, 0, 4, 4}};
  std::vector<BodyDef> defs{plain};
  const auto change = [&](auto BodyDef::* member, auto value) { defs.emplace_back(plain).*member = value; };
  for (const Box& box : {Box{1, 0, 4, 4}, Box{0, 1, 4, 4}, Box{0, 0, 5, 4}, Box{0, 0, 4, 5}})
    change(&BodyDef::box, box);
  for (const Vec2 velocity : {Vec2{1, 0}, Vec2{0, 1}}) change(&BodyDef::velocity, velocity);
  for (const auto member : {&BodyDef::mass, &BodyDef::restitution, &BodyDef::friction, &BodyDef::drag,
                            &BodyDef::gravity_scale, &BodyDef::damage, &BodyDef::time_rate})
    change(member, 0.5);
  for (const auto member : {&BodyDef::layer, &BodyDef::mask}) change(member, 2U);
  for (const auto member : {&BodyDef::sensor, &BodyDef::one_way}) change(member, true);
  for (const double hp : {1.0, 2.0}) change(&BodyDef::hp, hp);
  for (const Ai& ai : {Ai{}, Ai{.target = -1}, Ai{.sight = 1}, Ai{.reach = 1}, Ai{.speed = 1}})
    change(&BodyDef::ai, ai);
  for (const Character& character :
       {Character{}, Character{0, 0, 0}, Character{1, 0, 0}, Character{0, 1, 0}, Character{0, 0, 1}})
    change(&BodyDef::character, character);
  change(&BodyDef::key, Key{-7});
  change(&BodyDef::kind, Kind::Kinematic);
  change(&BodyDef::group, 3);
  change(&BodyDef::tag, ~std::uint64_t{0});
  return defs;
}

BodyDef only_body(const World& world) { return world.definition(world.bodies().at(0)); }

}  // namespace

TEST(Fields, EachSurvivesASpawnASnapshotAndAQueuedSpawn) {
  for (const BodyDef& def : one_change_each()) {
    const World spawned = world_of({}, {def});
    EXPECT_EQ(only_body(spawned), def);
    World restored;
    restored.restore(spawned.snapshot());
    EXPECT_EQ(only_body(restored), def);
    World queued;
    queued.submit(Input::spawn(def));
    restored.restore(queued.snapshot());
    restored.step(std::chrono::nanoseconds(0));
    EXPECT_EQ(only_body(restored), def);
  }
}

TEST(Fields, EachButTheTagChangesTheHash) {
  std::set<std::uint64_t> hashes;
  for (const BodyDef& def : one_change_each())
    EXPECT_EQ(hashes.insert(world_of({}, {def}).hash()).second, def.tag == 0);
}

}  // namespace tickcheck::reference
