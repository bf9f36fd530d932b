#include "checks/judging/timeline.hpp"

#include <gtest/gtest.h>

#include "checks/judging/deaths.hpp"

namespace tickcheck {
namespace {

// A dense table of these would take 7 GB.
TEST(Timeline, HoldsABodyOnlyWhileItLives) {
  constexpr int bullets = 30'000;
  constexpr int lifetime = 3;
  tickcheck::Run run{.scenario = {.ticks = bullets + lifetime}};
  run.trace.ticks.resize(run.scenario.ticks);
  for (int id = 1; id <= bullets; ++id) {
    run.scenario.inputs.push_back({.tick = id, .id = id, .action = Action::Spawn, .body = Body{.id = id}});
    run.scenario.inputs.push_back({.tick = id + lifetime, .id = id, .action = Action::Kill});
    for (int age = 0; age < lifetime; ++age) run.trace.ticks[id - 1 + age].bodies.push_back({.id = id});
  }
  const Greeting engine;
  const Timeline timeline(run, engine);
  std::size_t held = 0;
  for (int mover = 0; mover < timeline.movers(); ++mover) held += timeline.listed_ticks(mover).size();
  EXPECT_EQ(held, std::size_t{bullets} * lifetime);
  const int mover = timeline.find(500);
  EXPECT_EQ(timeline.state(499, mover), nullptr);
  EXPECT_EQ(timeline.state(502, mover)->id, 500);
  EXPECT_EQ(timeline.state(503, mover), nullptr);
  EXPECT_EQ(death_tick(timeline, mover), 503);
  EXPECT_EQ(first_fault_in_deaths(timeline), std::nullopt);
}

}  // namespace
}  // namespace tickcheck
