#include "generate/shrinks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace tickcheck {
namespace {

TEST(Shrinks, AddNoWallToAUsersLevel) {
  const Scenario scenario{.bodies = {{.id = 1, .box = {{0, 0}, {4, 4}}}}, .ticks = 1};
  const auto makes_a_wall = [&](const Edit& edit) {
    Scenario next = scenario;
    edit(next);
    return std::ranges::count(next.bodies, Kind::Static, &Body::kind) > 0;
  };
  EXPECT_TRUE(std::ranges::any_of(shrinking_edits(scenario, false), makes_a_wall));
  EXPECT_FALSE(std::ranges::any_of(shrinking_edits(scenario, true), makes_a_wall));
}

TEST(Shrinks, NeverLowerTheTickRateUnderThatOfAnyGame) {
  for (const double tick_hz : {10.0, 59.94, 144.0}) {
    const Scenario scenario{.tick_hz = tick_hz, .bodies = {{.id = 1, .box = {{0, 0}, {4, 4}}}}, .ticks = 1};
    std::set<double> rates;
    for (const Edit& edit : shrinking_edits(scenario, false)) {
      Scenario next = scenario;
      edit(next);
      rates.insert(next.tick_hz);
    }
    EXPECT_GE(*rates.begin(), 10) << tick_hz;
    EXPECT_TRUE(rates.contains(60)) << tick_hz;
  }
}

}  // namespace
}  // namespace tickcheck
