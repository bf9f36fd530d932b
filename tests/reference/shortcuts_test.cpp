// Each quick way against the long way that it stands for.
#include "broadphase/index.hpp"
#include "geometry/gaps.hpp"
#include "reference/scenes.hpp"

namespace tickcheck::reference {
namespace {

// Plain boxes on a grid of tiles, so that many rest, stack, slide over seams and lie face to face.
std::vector<BodyDef> tiled_cave(std::mt19937& random) {
  const auto pick = [&](int count) { return static_cast<double>(random() % count); };
  std::vector<BodyDef> defs;
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 12; ++column) {
      BodyDef def{.key = std::ssize(defs) + 1, .box = {16.0 * column, 16.0 * row, 16, 16}};
      const bool is_wall = row % 7 == 0 || column % 11 == 0 || pick(14) == 0;
      if (!is_wall && pick(4) != 0) continue;
      if (is_wall) def.kind = Kind::Static;
      if (!is_wall && pick(2) == 0) def.box.width = 4 + pick(12);
      // The lower pace is too slow to move a body at all.
      const double pace = pick(8) == 0 ? 1e-9 : 60 * pick(2);
      def.velocity = {(pick(5) - 2) * pace, (pick(3) - 1) * pace};
      def.mass = 1 + pick(3);
      defs.push_back(def);
    }
  }
  return defs;
}

// A small world with a kinematic in it, however far away, is resolved whole.
TEST(Shortcuts, CalmIslandsEndAsTheSolverWouldEndThem) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const std::vector<BodyDef> defs = tiled_cave(random);
    const WorldDef def{.gravity = {seed % 4 == 0 ? 500.0 : 0, seed % 3 * 980.0 - 980}, .contact_end_events = true};
    World divided = world_of(def, defs);
    World whole = world_of(def, defs);
    whole.spawn({.kind = Kind::Kinematic, .box = {5000, 5000, 1, 1}});
    for (int tick = 1; tick <= 40; ++tick) {
      const Input input{.target = defs[random() % defs.size()].key,
                        .value = {static_cast<double>(random() % 5) * 60 - 120, -60}};
      for (World* world : {&divided, &whole}) {
        world->submit(input);
        world->step();
      }
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick);
      ASSERT_TRUE(std::ranges::equal(divided.events(), whole.events(), [](const Event& a, const Event& b) {
        return a == b && a.normal == b.normal && a.speed == b.speed;
      }));
      for (const BodyId id : divided.movers()) {
        ASSERT_EQ(divided.body(id).box, whole.body(id).box);
        ASSERT_EQ(divided.body(id).velocity, whole.body(id).velocity);
        ASSERT_EQ(divided.body(id).blocked, whole.body(id).blocked);
      }
    }
  }
}

TEST(Shortcuts, GapsAgreeWithTheTestsOfOneAxisAtATime) {
  using namespace core;
  std::vector<Fixed> places;
  for (const Fixed face : {-3 * one, -one, one, 4 * one}) {
    for (const Fixed off : {-skin - 1, -skin, Fixed{0}, skin, skin + 1}) places.push_back(face + off);
  }
  const Aabb a{{0, 0}, {4 * one, 4 * one}};
  for (const Fixed x : places) {
    for (const Fixed y : places) {
      const Aabb b{{x, y}, {x + 3 * one, y + one}};
      const Gaps gaps(a, b);
      ASSERT_EQ(gaps.overlap(), overlap(a, b)) << x << ", " << y;
      ASSERT_EQ(gaps.adjoin(), adjoin(a, b)) << x << ", " << y;
      if (overlap(a, b)) continue;
      ASSERT_EQ(gaps.touch(), adjoin(a, b) ? normal_between(a, b) : Normal{}) << x << ", " << y;
    }
  }
}

TEST(Shortcuts, AMoveIsRoundedAsAnyOtherProductIs) {
  using namespace core;
  for (const Seconds length : {Seconds{}, Seconds::of_tick(60), Seconds::of_tick(64), Seconds::of_tick(1e6),
                               Seconds::of_nanoseconds(60'000'000'000)}) {
    for (const Fixed around : {Fixed{0}, 600 * one, fastest - 100}) {
      for (Fixed speed = around - 100; speed <= around + 100; ++speed) {
        ASSERT_EQ(length.distance_at(speed), static_cast<Fixed>(length.times(speed))) << speed;
        ASSERT_EQ(length.distance_at(-speed), -length.distance_at(speed)) << speed;
      }
    }
  }
}

TEST(Shortcuts, AGridFindsThinWallsWhetherTheyAreScatteredOrInAClump) {
  using namespace core;
  std::mt19937 random(1);
  const auto box_within = [&](int side, int width, int height) {
    const CoarseBox::Corner at{static_cast<int>(random() % side), static_cast<int>(random() % side)};
    return CoarseBox{at, {at[0] + width, at[1] + height}};
  };
  for (const int side : {200'000, 4000}) {
    std::vector<CoarseBox> walls{{{200'000, 200'000}, {201'500, 200'050}}};
    while (walls.size() < 500) walls.push_back(box_within(side, 1500, 50));
    Index grid;
    grid.build(walls, Broadphase::Grid);
    for (int search = 0; search < 500; ++search) {
      const CoarseBox box = box_within(side, 5000, 5000);
      std::vector<int> times_found(walls.size());
      grid.query(box, [&](std::uint32_t id) { ++times_found[id]; });
      for (std::size_t id = 0; id < walls.size(); ++id) ASSERT_EQ(times_found[id], walls[id].meets(box) ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace tickcheck::reference
