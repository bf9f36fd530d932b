#include <random>
#include <set>

#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

// A sealed room of 100 px, with every feature inside it.
std::vector<BodyDef> random_room(std::mt19937& random) {
  const auto pick = [&](int count) { return static_cast<double>(random() % count); };
  const double grain = pick(2) == 0 ? 4 : 3.997;
  const double pace = pick(3) == 0 ? 6000 : 60;
  std::vector defs{wall({-1, 0, 1, 100}), wall({100, 0, 1, 100}), wall({0, -1, 100, 1}), wall({0, 100, 100, 1})};
  for (int i = 0; i < 16; ++i) {
    defs.push_back({.kind = i < 3             ? Kind::Static
                            : i < 3 + pick(3) ? Kind::Kinematic
                                              : Kind::Dynamic,
                    .box = {pick(21) * grain, pick(21) * grain, 4 + pick(4) * grain, 4 + pick(4) * grain},
                    .velocity = {(pick(9) - 4) * pace, (pick(9) - 4) * pace},
                    .mass = pick(4) == 0 ? 1000.0 : 1.0,
                    .restitution = pick(3) / 2,
                    .friction = pick(2),
                    .sensor = pick(12) == 0,
                    .one_way = pick(12) == 0,
                    .time_rate = pick(8) == 0 ? pick(4) / 2 : 1});
  }
  return defs;
}

double depth(const Box& a, const Box& b) {
  return std::min({a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y});
}

// Only a body that has been reported as crushed may be run over by a kinematic.
void step_and_check(World& world, std::set<BodyId>& crushed) {
  std::vector<std::pair<BodyId, BodyDef>> solids;
  for (const BodyId id : world.bodies()) {
    if (const BodyDef def = world.definition(id); !def.sensor && !def.one_way) solids.emplace_back(id, def);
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
      if ((other.kind == Kind::Kinematic && crushed.contains(id)) || depth(before.box, other.box) > 0x1p-20) continue;
      ASSERT_LE(depth(box, world.body(other_id).box), 1e-6);
    }
  }
}

World world_of(const WorldDef& def, const std::vector<BodyDef>& bodies) {
  World world(def);
  for (const BodyDef& body : bodies) world.spawn(body);
  return world;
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
