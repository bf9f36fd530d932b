// A world's mirror image, and the world moved as a whole, must play alike.
#include <cmath>
#include <random>

#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

struct Image {
  Vec2 scale;
  Vec2 shift;

  Vec2 vector(Vec2 v) const { return {v.x * scale.x, v.y * scale.y}; }
  Box box(Box b) const {
    const Vec2 corner = vector(b.centre()) + shift - b.size() * 0.5;
    return {corner.x, corner.y, b.width, b.height};
  }
};

// A sealed room with a floor of tiles. A coarse grain makes many hits fall at one instant.
std::vector<BodyDef> lively_room(unsigned seed, bool with_kinematics) {
  std::mt19937 random(seed);
  const auto pick = [&](unsigned count) { return static_cast<double>(random() % count); };
  const bool coarse = pick(2) == 0;
  const auto number = [&](unsigned steps, double step) {
    return coarse ? pick(steps + 1) * step : pick(steps * 64) * step / 64;
  };
  std::vector defs{wall({-16, -16, 16, 160}), wall({128, -16, 16, 160}), wall({0, -16, 128, 16})};
  for (int i = 0; i < 8; ++i) {
    defs.push_back(
        {.kind = Kind::Static, .box = {i * 16.0, 128, 16, 16}, .restitution = pick(2), .friction = pick(2) / 2});
  }
  World taken;
  for (int i = 0; i < 9; ++i) {
    BodyDef def{.box = {number(13, 8), number(13, 8), 8 + number(2, 8), 8 + number(2, 8)},
                .velocity = {number(8, 60) - 240, number(8, 60) - 240},
                .mass = 1 + pick(2) * pick(9),
                .restitution = pick(2) * number(2, 0.5),
                .friction = pick(2) / 2};
    if (with_kinematics && i == 0) def = {.kind = Kind::Kinematic, .box = def.box, .velocity = def.velocity * 0.25};
    if (!taken.query_box(def.box).empty()) continue;
    taken.spawn(def);
    defs.push_back(def);
  }
  for (std::size_t i = 0; i < defs.size(); ++i) defs[i].key = static_cast<Key>(i + 1);
  return defs;
}

void expect_same_play(WorldDef def, std::vector<BodyDef> bodies, const Image& image) {
  World world = world_of(def, bodies);
  def.gravity = image.vector(def.gravity);
  for (BodyDef& body : bodies) {
    body.box = image.box(body.box);
    body.velocity = image.vector(body.velocity);
  }
  World other = world_of(def, bodies);
  ASSERT_EQ(run(world, 30), run(other, 30));
  for (const BodyId id : world.movers()) {
    const BodyState body = world.body(id);
    const Vec2 apart = image.box(body.box).position() - other.body(body.key).box.position();
    ASSERT_LT(std::hypot(apart.x, apart.y), 1e-3) << "body " << body.key;
  }
}

void check_images(unsigned count) {
  for (unsigned seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    const WorldDef def{.gravity = {0, seed % 2 * 900.0}, .collision = all_collisions[seed % 3], .thinnest_solid = 4};
    for (const Image& image : {Image{{-1, 1}, {}}, Image{{1, -1}, {}}, Image{{1, 1}, {54'321.5, -777.25}}})
      ASSERT_NO_FATAL_FAILURE(expect_same_play(def, lively_room(seed, seed % 5 < 2), image));
  }
}

double kinetic_energy(const World& world) {
  double sum = 0;
  for (const BodyId id : world.movers()) {
    const BodyDef body = world.definition(id);
    sum += body.mass * (body.velocity.x * body.velocity.x + body.velocity.y * body.velocity.y) / 2;
  }
  return sum;
}

}  // namespace

TEST(Symmetry, HoldsInRandomRooms) { check_images(200); }
TEST(FullSymmetry, HoldsInRandomRooms) { check_images(4000); }

TEST(Energy, NeverGrowsWithoutASource) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    World world = world_of({}, lively_room(seed, false));
    for (int tick = 0; tick < 40; ++tick) {
      const double before = kinetic_energy(world);
      world.step();
      ASSERT_LE(kinetic_energy(world), before + 1e-4) << seed;
    }
  }
}

}  // namespace tickcheck::reference
