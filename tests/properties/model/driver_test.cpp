#include <gmock/gmock.h>

#include <algorithm>

#include "tickcheck/engine.hpp"

namespace tickcheck {
namespace {

using testing::ElementsAre;

// One point on a line, which takes a step for every 10 ms of scaled time.
class Point final : public Simulation {
 public:
  void apply(const Input& input) override { state_.y += input.value.x; }
  void press(const Input& input) override { apply(input); }
  void step() override { state_.x += state_.y; }
  void read(Tick& tick) override { tick.bodies.push_back({.id = 1, .position = {state_.x, 0}}); }
  std::any save() override { return state_; }
  void restore(const std::any& snapshot) override { state_ = std::any_cast<Vec2>(snapshot); }

  Frame frame(FrameTime time, Ticker& ticker) override {
    for (int due = static_cast<int>(time.elapsed_ms * time.scale / 10); due > 0; --due) {
      ticker.begin_tick();
      step();
      ticker.end_tick();
    }
    return {};
  }

 private:
  Vec2 state_;  // place and speed
};

struct PointEngine final : LinkedEngine {
  Greeting greeting() const override { return {.name = "point"}; }
  std::unique_ptr<Simulation> create(const Scenario& /*scenario*/) override { return std::make_unique<Point>(); }
};

std::vector<double> places(const Trace& trace) {
  std::vector<double> all;
  all.reserve(trace.ticks.size());
  for (const Tick& tick : trace.ticks) all.push_back(tick.bodies.at(0).position.x);
  return all;
}

TEST(Driver, GivesEachInputToItsTickWhateverTheListOrder) {
  const Scenario scenario{.inputs = {{.tick = 3, .value = {10, 0}}, {.tick = 1, .value = {1, 0}}}, .ticks = 4};
  EXPECT_THAT(places(PointEngine().run(scenario)), ElementsAre(1, 2, 13, 24));
}

TEST(Driver, CountsStepsAndPassesOnScalesAndPresses) {
  const Scenario scenario{.inputs = {{.frame = 2, .value = {1, 0}}},
                          .frames_ms = {{20, 20, 20}},
                          .time_scales = {{.frame = 2, .scale = 0}, {.frame = 3, .scale = 0.5}}};
  const Trace trace = PointEngine().run(scenario);
  EXPECT_THAT(trace.frames, ElementsAre(Frame{.steps = 2}, Frame{.steps = 0}, Frame{.steps = 1}));
  EXPECT_THAT(places(trace), ElementsAre(0, 0, 1));
}

TEST(Driver, RewindsOnceAndGivesTheInputsAgain) {
  const Scenario scenario{
      .inputs = {{.tick = 2, .value = {1, 0}}}, .ticks = 4, .rewinds = {{.after_tick = 3, .to_tick = 1}}};
  const Trace trace = PointEngine().run(scenario);
  EXPECT_THAT(places(trace), ElementsAre(0, 1, 2, 1, 2, 3));
  EXPECT_EQ(trace.ticks[3].tick, 2);
  EXPECT_EQ(trace.ticks[5].tick, 4);
}

// Each snapshot holds a share of one token.
struct Hoarder final : Simulation {
  void apply(const Input& /*input*/) override {}
  void step() override {}
  void read(Tick& tick) override {
    tick.bodies.push_back({.position = {static_cast<double>(token.use_count() - 1), 0}});
  }
  std::any save() override { return token; }
  void restore(const std::any& snapshot) override { EXPECT_TRUE(snapshot.has_value()); }

  std::shared_ptr<int> token = std::make_shared<int>();
};

struct HoarderEngine final : LinkedEngine {
  Greeting greeting() const override { return {.name = "hoarder"}; }
  std::unique_ptr<Simulation> create(const Scenario& /*scenario*/) override { return std::make_unique<Hoarder>(); }
};

TEST(Driver, KeepsASnapshotOnlyUntilItsLastRewind) {
  Scenario scenario{.ticks = 3001};
  for (int tick = 1; tick < 3000; tick += 3) {
    scenario.rewinds.push_back({.after_tick = tick + 1, .to_tick = tick});
    scenario.rewinds.push_back({.after_tick = tick + 2, .to_tick = tick});
  }
  const std::vector<double> snapshots_held = places(HoarderEngine().run(scenario));
  EXPECT_EQ(std::ranges::max(snapshots_held), 1);
  EXPECT_EQ(snapshots_held.back(), 0);
}

}  // namespace
}  // namespace tickcheck
