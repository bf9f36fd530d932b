#include "checks/judging/slabs.hpp"
#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

const Body probe = mover(1, {0, 0, 4, 4}, {1200, 0});

std::string beside(const Body& other, const Trace& trace) {
  return outcome("no-phantom-hits", {{{.bodies = {probe, other}, .ticks = 1}, trace},
                                     {{.bodies = {probe}, .ticks = 1}, path(1, {{20, 0}})}});
}

TEST(NoPhantomHits, RejectsAStopAtWhatIsNotInTheWay) {
  const Trace stopped = path(1, {{6, 0}});
  EXPECT_EQ(beside(wall(2, {10, 500, 4, 4}), stopped), "phantom-hit");
  EXPECT_EQ(beside(wall(2, {10, 4.1, 4, 4}), stopped), "phantom-hit");
  EXPECT_EQ(beside(sensor(2, {10, 0, 4, 4}), stopped), "phantom-hit");
  EXPECT_EQ(beside(wall(2, {10, 4.1, 4, 4}), path(1, {{20, 0}})), "held");
}

TEST(NoPhantomHits, AcceptsAStopAtWhatIsWithinTheTolerance) {
  EXPECT_EQ(beside(wall(2, {10, 4.005, 4, 4}), path(1, {{6, 0}})), "idle");
}

TEST(NoPhantomHits, AFollowerMayMeetItsLeaderWhereThatBeganWhicheverIdEachHas) {
  for (const BodyId id : {1, 3}) {
    const auto behind_leader_at = [&](double x) {
      const Body follower = with(probe, &Body::id, 2);
      return outcome("no-phantom-hits", {{{.bodies = {follower, mover(id, {x, 0, 4, 4}, {1200, 0})}, .ticks = 1},
                                          ticks({{at(2, 6, 0), at(id, x + 20, 0)}})},
                                         {{.bodies = {follower}, .ticks = 1}, path(2, {{20, 0}})}});
    };
    EXPECT_EQ(behind_leader_at(10), "idle") << id;
    EXPECT_EQ(behind_leader_at(30), "phantom-hit") << id;
  }
}

TEST(NoPhantomHits, AcceptsAHitOnABodyThatWasKnockedBackPastWhereItBegan) {
  const Body oncoming = mover(2, {26, 0, 4, 4}, {-300, 0});
  EXPECT_EQ(beside(oncoming, ticks({{at(1, 19, 0), at(2, 32, 0)}})), "idle");
}

TEST(NoPhantomHits, RejectsAStopOfABodyThatSlidesOnItsFloor) {
  const Body floor = wall(3, {-50, 4, 200, 4});
  const auto ending_at = [&](double x) {
    return outcome("no-phantom-hits",
                   {{{.bodies = {probe, floor, sensor(2, {10, 0, 4, 4})}, .ticks = 1}, path(1, {{x, 0}})},
                    {{.bodies = {probe, floor}, .ticks = 1}, path(1, {{20, 0}})}});
  };
  EXPECT_EQ(ending_at(6), "phantom-hit");
  EXPECT_EQ(ending_at(20), "idle");
}

TEST(NoPhantomHits, AcceptsASnapToAFloorWithinTheStepHeight) {
  const Greeting character = able_but([](Greeting& g) { g.step_height = 4; });
  const auto over_floor_at = [&](double y) {
    return outcome("no-phantom-hits",
                   {{{.bodies = {probe, wall(2, {-50, y, 200, 4})}, .ticks = 1}, path(1, {{20, y - 4}})},
                    {{.bodies = {probe}, .ticks = 1}, path(1, {{20, 0}})}},
                   character);
  };
  EXPECT_EQ(over_floor_at(8), "idle");
  EXPECT_EQ(over_floor_at(9), "phantom-hit");
}

TEST(NoPhantomHits, AcceptsASlightBumpAcrossStrongGravity) {
  const Body leader = mover(1, {13.5, 0, 4, 4}, {600, 0});
  const Body follower = with(probe, &Body::id, 2);
  const Vec2 gravity{0, 7200};
  EXPECT_EQ(outcome("no-phantom-hits", {{{.gravity = gravity, .bodies = {leader, follower}, .ticks = 1},
                                         ticks({{at(1, 24.2, 2), at(2, 19.3, 2)}})},
                                        {{.gravity = gravity, .bodies = {follower}, .ticks = 1}, path(2, {{20, 2}})}}),
            "idle");
}

TEST(NoPhantomHits, AcceptsAStopAtAWallThatWasTeleportedButNotBefore) {
  const auto moved_in = [](int tick) {
    const Scenario world{
        .bodies = {probe, wall(2, {10, 500, 4, 4})}, .inputs = {teleport(tick, 2, {10, 0})}, .ticks = 2};
    return outcome("no-phantom-hits", {{world, path(1, {{6, 0}, {6, 0}})},
                                       {{.bodies = {probe}, .ticks = 2}, path(1, {{20, 0}, {40, 0}})}});
  };
  EXPECT_EQ(moved_in(1), "idle");
  EXPECT_EQ(moved_in(2), "phantom-hit");
}

TEST(NoPhantomHits, FindsWhatIsInTheWayAmongManyMovers) {
  const auto stopped_by_one_at = [](double y) {
    Scenario world{.bodies = {probe, mover(2, {10, y, 4, 4})}, .ticks = 1};
    Trace trace = ticks({{at(1, 6, 0), at(2, 10, y)}});
    for (BodyId id = 3; id < 100; ++id) {
      world.bodies.push_back(mover(id, {0, 50.0 * static_cast<double>(id), 4, 4}));
      trace.ticks[0].bodies.push_back(at(id, 0, world.bodies.back().box.position.y));
    }
    return outcome("no-phantom-hits", {{world, trace}, {{.bodies = {probe}, .ticks = 1}, path(1, {{20, 0}})}});
  };
  EXPECT_EQ(stopped_by_one_at(4), "idle");
  EXPECT_EQ(stopped_by_one_at(5), "phantom-hit");
}

TEST(NoPhantomHits, AcceptsAHitByABodyThatThenBouncedAway) {
  EXPECT_EQ(beside(mover(2, {50, 0, 4, 4}, {-3600, 0}), ticks({{at(1, 5, 0), at(2, 55, 0)}})), "idle");
}

TEST(NoPhantomHits, RejectsASnagOnASeam) {
  const Scenario tiles{
      .bodies = {mover(1, {10, -4, 4, 4}, {300, 60}), wall(2, {0, 0, 16, 16}), wall(3, {16, 0, 16, 16})}, .ticks = 1};
  const Scenario slab = with_tiles_joined(tiles);
  ASSERT_EQ(slab.bodies, (std::vector<Body>{tiles.bodies[0], wall(2, {0, 0, 32, 16})}));
  EXPECT_EQ(outcome("no-phantom-hits", {{tiles, path(1, {{12, -4}})}, {slab, path(1, {{15, -4}})}}), "seam-snag");
  EXPECT_EQ(outcome("no-phantom-hits", {{tiles, path(1, {{15, -4}})}, {slab, path(1, {{15, -4}})}}), "held");
  EXPECT_EQ(outcome("no-phantom-hits", {{tiles, path(1, {{10.5, -4}})}, {slab, path(1, {{10.5, -4}})}}), "idle");
}

TEST(NoPhantomHits, OnlyABouncyBodyMayHopAtASeam) {
  const auto hop = [](double restitution) {
    const Body ball = with(mover(1, {10, -4, 4, 4}, {300, 60}), &Body::restitution, restitution);
    const Scenario tiles{.bodies = {ball, wall(2, {0, 0, 16, 16}), wall(3, {16, 0, 16, 16})}, .ticks = 1};
    return outcome("no-phantom-hits", {{tiles, path(1, {{15, -5}})}, {with_tiles_joined(tiles), path(1, {{15, -4}})}});
  };
  EXPECT_EQ(hop(1), "held");
  EXPECT_EQ(hop(0), "seam-snag");
}

TEST(NoPhantomHits, TilesThatDifferOrStandApartAreNoSlab) {
  for (const Body& second :
       {wall(3, {16.5, 0, 16, 16}), wall(3, {16, 0, 16, 8}), with(wall(3, {16, 0, 16, 16}), &Body::friction, 1)}) {
    EXPECT_EQ(with_tiles_joined({.bodies = {wall(2, {0, 0, 16, 16}), second}}).bodies.size(), 2U);
  }
}

}  // namespace
}  // namespace tickcheck::sketch
