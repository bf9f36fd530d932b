#include "model/validate.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace tickcheck {
namespace {

Scenario with_bodies(int count, Kind kind) {
  Scenario scenario;
  scenario.bodies.resize(count, {.kind = kind, .box = {{0, 0}, {16, 16}}});
  for (int i = 0; i < count; ++i) scenario.bodies[i].id = i + 1;
  return scenario;
}

std::string place_of_problem(const Scenario& scenario) {
  return first_problem(scenario).value_or(Problem{"nowhere"}).place;
}

TEST(Validate, TakesTheExtremesThatTheReferencePromises) {
  Scenario scenario;
  scenario.bodies = {{.id = 1, .box = {{1e6, -1e6}, {1.0 / 256, 1.0 / 256}}, .velocity = {-1e6, 1e6}},
                     {.id = valid::max_id, .kind = Kind::Static, .box = {{-1e6, 0}, {2e6, 1}}}};
  scenario.frames_ms = {0, -5, 3.6e6, 1e308, -1e308};
  EXPECT_EQ(place_of_problem(scenario), "nowhere");
}

TEST(Validate, RefusesWhatIsNotFiniteInEveryNumberOfABody) {
  for (double Body::* number :
       {&Body::mass, &Body::restitution, &Body::friction, &Body::drag, &Body::damage, &Body::time_rate}) {
    for (const double value : {std::nan(""), HUGE_VAL, -1.0}) {
      Scenario scenario = with_bodies(2, Kind::Dynamic);
      scenario.bodies[1].*number = value;
      EXPECT_TRUE(place_of_problem(scenario).starts_with("bodies[1].")) << value;
    }
  }
}

TEST(Validate, StaticsCostNoWork) {
  Scenario scenario = with_bodies(1000, Kind::Static);
  scenario.bodies[0].kind = Kind::Dynamic;
  scenario.frames_ms = std::vector<double>(1'000'000, 33.3);
  EXPECT_EQ(place_of_problem(scenario), "nowhere");
}

TEST(Validate, WorkIsMovingBodiesTimesSteps) {
  Scenario scenario = with_bodies(1000, Kind::Kinematic);
  scenario.ticks = 20'000;
  EXPECT_EQ(place_of_problem(scenario), "nowhere");
  scenario.rewinds = {{.after_tick = 2, .to_tick = 1}};
  EXPECT_EQ(place_of_problem(scenario), "ticks");
}

TEST(Validate, WorkCountsOnlyTheBodiesAliveAtOnce) {
  Scenario scenario{.ticks = 45'030};
  for (int id = 1; id <= 45'000; ++id) {
    scenario.inputs.push_back({.tick = id + 30, .id = id, .action = Action::Kill});
    scenario.inputs.push_back(
        {.tick = id, .id = id, .action = Action::Spawn, .body = Body{.id = id, .box = {{}, {4, 4}}}});
  }
  EXPECT_EQ(place_of_problem(scenario), "nowhere");
  EXPECT_EQ(trace_size(scenario), 31 * 45'030);
  // A kill that comes before the spawn does nothing.
  for (Input& input : scenario.inputs) input.tick = input.action == Action::Kill ? 1 : input.tick;
  EXPECT_EQ(place_of_problem(scenario), "ticks");
}

TEST(Validate, PausedFramesAreWorkSinceEachIsDrawn) {
  Scenario scenario = with_bodies(1000, Kind::Dynamic);
  scenario.frames_ms = std::vector<double>(20'001, 0);
  EXPECT_EQ(place_of_problem(scenario), "frames_ms");
}

TEST(Validate, ExpectedStepsClampThenScale) {
  Scenario scenario;
  scenario.frames_ms = {100, -50, 3.6e6, 100};
  scenario.time_scales = {{.frame = 4, .scale = 0}, {.frame = 3, .scale = 2}};
  EXPECT_EQ(expected_steps(scenario), 6 + 0 + 30 + 0);
}

TEST(Validate, ExpectedStepsCountWhatRewindsRepeat) {
  Scenario scenario;
  scenario.ticks = 10;
  scenario.rewinds = {{.after_tick = 8, .to_tick = 3}};
  EXPECT_EQ(expected_steps(scenario), 15);
}

}  // namespace
}  // namespace tickcheck
