// Finding the engines from npm, and what only they do.
#include "engines/libraries/npm.hpp"

#include <fstream>

#include "engines/host/process_engine.hpp"
#include "helpers/scratch_folder.hpp"
#include "helpers/sketch.hpp"
#include "properties/engines/libraries/real_engine.hpp"

namespace tickcheck::sketch {
namespace {

void make_empty_file(const std::filesystem::path& path) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path).close();
}

TEST(NpmEntries, OneIsSetUpOnlyWithItsScriptAndItsPackage) {
  const ScratchFolder scratch;
  const std::filesystem::path root = scratch.path();
  make_empty_file(root / "a/b/matter.mjs");
  make_empty_file(root / "a/b/phaser.mjs");
  make_empty_file(root / "node_modules/matter-js/package.json");
  make_empty_file(root / "node_modules/box2d3-wasm/package.json");
  for (const EngineEntry& entry : npm_entries(root / "a/b")) {
    EXPECT_EQ(entry.make != nullptr, entry.name == "matter") << entry.name;
  }
}

TEST(NpmEntries, TheBuildPutsEveryScriptWhereTheProgramLooks) {
  ASSERT_EQ(npm_entries().size(), 6U);
  for (const EngineEntry& entry : npm_entries()) {
    EXPECT_TRUE(std::filesystem::exists(npm_scripts_folder() / (entry.name + ".mjs"))) << entry.name;
  }
}

class NpmEngine : public RealEngine {};
INSTANTIATE_TEST_SUITE_P(FullNpm, NpmEngine, npm_engines(), engine_name);

TEST_P(NpmEngine, TimesEachStep) {
  engine->run({.bodies = {mover(1, {0, 0, 8, 8}, {60, 0})}, .ticks = 3});
  EXPECT_EQ(dynamic_cast<ProcessEngine&>(*engine).last_step_ms().size(), 3U);
}

// Box2D 3 has room for 128 worlds.
TEST_P(NpmEngine, FreesEachWorld) {
  const Scenario scenario{.bodies = {wall(1, {8, 0, 8, 8}), mover(2, {0, 0, 8, 8}, {60, 0})}, .ticks = 1};
  const Trace first = engine->run(scenario);
  for (int run = 0; run < 300; ++run) ASSERT_EQ(engine->run(scenario), first);
}

class OwnLoop : public RealEngine {};
INSTANTIATE_TEST_SUITE_P(FullNpm, OwnLoop, testing::Values("phaser", "matter"), engine_name);

TEST_P(OwnLoop, RunsTheStepsThatAreDueAndTheirInputs) {
  const Trace trace = engine->run(
      {.bodies = {mover(1, {0, 0, 8, 8})}, .inputs = {impulse(4, 1, {60, 0})}, .frames_ms = Frames(10, 1000.0 / 30)});
  EXPECT_NEAR(static_cast<double>(trace.ticks.size()), 20, 1);
  EXPECT_EQ(trace.frames.at(5).steps, 2);
  EXPECT_NEAR(trace.ticks.at(2).bodies.at(0).position.x, 0, 1e-9);
  EXPECT_NEAR(trace.ticks.at(3).bodies.at(0).position.x, 1, 1e-9);
}

TEST_P(OwnLoop, SmoothsAwayALongFrameAndStepsAnEmptyWorld) {
  Frames frames(20, 1000.0 / 60);
  frames.push_back(5000);
  const Trace trace = engine->run({.frames_ms = frames});
  EXPECT_NEAR(static_cast<double>(trace.ticks.size()), 21, 1);
  EXPECT_LE(trace.frames.back().steps, 2);
}

}  // namespace
}  // namespace tickcheck::sketch
