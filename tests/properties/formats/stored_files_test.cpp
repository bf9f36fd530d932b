// Files of every released format must open whole, for ever.
#include <gtest/gtest.h>

#include "formats/finding_json.hpp"
#include "formats/finding_store.hpp"
#include "formats/scenario_json.hpp"
#include "formats/trace_json.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

Scenario stored_scenario() {
  Scenario scenario{.tick_hz = 62.5, .max_frame_ms = 100, .gravity = {0, 980}};
  scenario.bodies = {{.id = 1, .kind = Kind::Static, .box = {{100, -50}, {1.0 / 256, 100}}, .one_way = true},
                     {.id = 2,
                      .box = {{0, 0}, {4, 5}},
                      .velocity = {2000, -0.1},
                      .mass = 3,
                      .restitution = 0.5,
                      .friction = 0.25,
                      .drag = 2},
                     {.id = 3,
                      .kind = Kind::Kinematic,
                      .box = {{1e6, 8}, {9, 10}},
                      .layer = 2,
                      .mask = 5,
                      .sensor = true,
                      .time_rate = 0.5},
                     {.id = 4, .box = {{20, 0}, {4, 4}}, .hp = 7, .damage = 2, .ai = Ai{2, 150, 10, 90}}};
  scenario.inputs = {{.tick = 1, .id = 2, .action = Action::Velocity, .value = {1, 2}},
                     {.frame = 2, .id = 2, .action = Action::Impulse, .value = {0, -300}},
                     {.tick = 2, .id = 4, .action = Action::Kill},
                     {.tick = 2, .id = 2, .action = Action::Teleport, .value = {30, 40}},
                     {.tick = 3, .id = 5, .action = Action::Spawn, .body = Body{.id = 5, .box = {{50, 0}, {4, 4}}}}};
  scenario.frames_ms = {33, 8, -8, 1000.0 / 60};
  scenario.time_scales = {{2, 0.5}};
  scenario.rewinds = {{2, 1}};
  return scenario;
}

TEST(StoredFiles, ScenarioOfFormat1) {
  const std::string text = read_text(PROJECT_FOLDER "/tests/properties/formats/files/scenario-1.json");
  EXPECT_TRUE(parse_scenario(text, "") == stored_scenario());
  EXPECT_EQ(format_scenario(stored_scenario()), text);
  EXPECT_FALSE(looks_like_finding(text));
}

TEST(StoredFiles, TraceOfFormat1) {
  Trace trace;
  trace.ticks = {{{{2, {33.33, 0.27}, Vec2{2000, 16.33}, 3, "chase", "run"}},
                  {{EventType::Contact, 2, 1}, {EventType::Update, 2, 0, "ai"}},
                  1},
                 {{}, {{EventType::OutOfRange, 2}}, 2}};
  trace.frames = {{2, 0.98, {{2, {32.67, 0.27}}}}, {}};
  const std::string text = read_text(PROJECT_FOLDER "/tests/properties/formats/files/trace-1.json");
  EXPECT_TRUE(parse_trace(text, "") == trace);
  EXPECT_EQ(format_trace(trace), text);
  EXPECT_TRUE(parse_trace(format_trace(trace), "") == trace);
}

TEST(StoredFiles, FindingOfFormat1) {
  const Finding finding = load_finding(PROJECT_FOLDER "/tests/properties/formats/files/finding-1.json");
  const Greeting engine{"café-engine",
                        "2.4.1",
                        {Feature::Loop, Feature::Pairs, Feature::OneWay},
                        0.5,
                        0.25,
                        {5000, 3, 1, 10000, 1},
                        {60, 250, Vec2{}},
                        ClockKind::CatchUp,
                        RenderKind::Extrapolate};
  EXPECT_EQ(finding.property, "no-tunneling");
  EXPECT_TRUE((finding.violation == Violation{"crossed-wall", "body 2 crossed wall 1 in tick 1", 1, {2, 1}, 22, "px"}));
  EXPECT_TRUE(finding.engine == engine);
  EXPECT_EQ(finding.options, (Options{{"collision", "discrete"}}));
  EXPECT_EQ(finding.epsilon, 0.125);
  EXPECT_EQ(finding.seed, UINT64_MAX);
  EXPECT_EQ(finding.scenarios.at(0).bodies.at(1).velocity.x, 1920);
  EXPECT_EQ(finding.traces.at(0).ticks.at(0).bodies.at(0).position.x, 32);
  EXPECT_EQ(format_finding(finding), read_text(PROJECT_FOLDER "/tests/properties/formats/files/finding-1.json"));
  EXPECT_TRUE(looks_like_finding(format_finding(finding)));
}

TEST(StoredFiles, EveryCutOffFindingIsRefused) {
  const std::string text = read_text(PROJECT_FOLDER "/tests/properties/formats/files/finding-1.json");
  for (std::size_t size = 0; size < text.rfind('}'); ++size) {
    EXPECT_THROW(parse_finding(text.substr(0, size), ""), InputError) << size;
  }
}

}  // namespace
}  // namespace tickcheck
