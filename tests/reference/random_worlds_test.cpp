#include <random>
#include <set>

#include "reference/rooms.hpp"
#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

double depth(const Box& a, const Box& b) {
  return std::min({a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y});
}

// Only a body that has been reported as crushed may be run over by a kinematic.
void step_and_check(World& world, std::set<BodyId>& crushed) {
  std::vector<std::pair<BodyId, BodyDef>> solids;
  for (const BodyId id : world.bodies()) {
    if (const BodyDef def = world.definition(id); !def.sensor) solids.emplace_back(id, def);
  }
  world.step();
  for (const Event& event : world.events()) {
    if (event.type == EventType::Crushed) crushed.insert(event.body.id);
  }
  for (const auto& [id, before] : solids) {
    if (before.kind != Kind::Dynamic) continue;
    const Box box = world.body(id).box;
    ASSERT_GE(std::min({box.x, box.y, 100 - box.x - box.width, 100 - box.y - box.height}), -1e-6);
    for (const auto& [other_id, other] : solids) {
      if (other.one_way || (before.one_way && other.kind == Kind::Dynamic)) continue;
      if ((other.kind == Kind::Kinematic && crushed.contains(id)) || depth(before.box, other.box) > 0x1p-20) continue;
      ASSERT_LE(depth(box, world.body(other_id).box), 1e-6);
    }
  }
}

void check_rooms(Collision collision, unsigned count) {
  for (unsigned seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<BodyDef> bodies = random_room(random);
    WorldDef def{.gravity = {0, seed % 2 * 980.0}, .collision = collision, .thinnest_solid = 1};
    World world = world_of(def, bodies);
    std::ranges::shuffle(bodies, random);
    def.broadphase = seed % 3 == 0 ? Broadphase::Quadtree : Broadphase::Brute;
    World twin = world_of(def, bodies);
    std::set<BodyId> crushed;
    for (int tick = 0; tick < 15; ++tick) {
      ASSERT_NO_FATAL_FAILURE(step_and_check(world, crushed));
      if (tick == 7) twin.restore(twin.snapshot());
      twin.step();
      ASSERT_EQ(world.hash(), twin.hash()) << to_string(first_difference(world, twin).value_or(Difference{}));
    }
  }
}

}  // namespace

TEST(RandomRooms, HoldWhenSwept) { check_rooms(Collision::Swept, 600); }
TEST(RandomRooms, HoldInSubsteps) { check_rooms(Collision::Substep, 150); }
TEST(RandomRooms, HoldUnderTheSpeedCap) { check_rooms(Collision::SpeedCap, 150); }
TEST(FullRandomRooms, HoldWhenSwept) { check_rooms(Collision::Swept, 20000); }

}  // namespace tickcheck::reference
