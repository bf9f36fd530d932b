#include "program/measure_scene.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "engines/host/process_engine.hpp"
#include "engines/reference/reference_engine.hpp"
#include "measure/check_rate.hpp"
#include "measure/heap.hpp"
#include "measure/snapshot_cost.hpp"
#include "model/features.hpp"
#include "scenes/layout.hpp"

namespace tickcheck::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

BenchScene one_crate() {
  BenchScene scene = walled_room({100, 100});
  add_body(scene, {.box = {{}, {10, 10}}});
  scene.first_timed_tick = 3;
  scene.scenario.ticks = 10;
  return scene;
}

// What a puppet does. Its one body stands at `x`.
struct Strings {
  std::function<void(int tick, const Options& options, double& x)> on_step = [](int, const Options&, double&) {};
  std::function<void(const Input&)> on_input = [](const Input&) {};
  Greeting greeting = {.features = all_features()};
};

class PuppetWorld final : public Simulation {
 public:
  PuppetWorld(const Strings& strings, const Options& options) : strings_(strings), options_(options) {}

  void apply(const Input& input) override { strings_.on_input(input); }
  void step() override { strings_.on_step(++tick_, options_, x_); }
  void read(Tick& tick) override { tick.bodies.push_back({5, {x_, 0}}); }

 private:
  const Strings& strings_;
  const Options& options_;
  int tick_ = 0;
  double x_ = 0;
};

class Puppet final : public LinkedEngine {
 public:
  Puppet(Strings strings, Options options) : strings_(std::move(strings)), options_(std::move(options)) {
    options_.try_emplace("broadphase", "grid");
  }

  Greeting greeting() const override { return strings_.greeting; }
  Options options() const override { return options_; }
  std::unique_ptr<Simulation> create(const Scenario&) override {
    return std::make_unique<PuppetWorld>(strings_, options_);
  }

 private:
  Strings strings_;
  Options options_;
};

Contender puppet(const Strings& strings, const std::string& name = "puppet") {
  return {name, [strings](const Options& options) { return std::make_unique<Puppet>(strings, options); }};
}

Strings at_tick(int when, const std::function<void()>& action) {
  return {.on_step = [=](int tick, const Options&, double&) {
    if (tick == when) action();
  }};
}

TEST(MeasureScene, StopsAStepThatNeverEndsAndKeepsTheTicksBefore) {
  const Measurement found = measure_scene(one_crate(), puppet(at_tick(6, pause)), {.limits = {.seconds = 1}});
  EXPECT_TRUE(found.is_cut_short());
  EXPECT_TRUE(found.disturbed);
  EXPECT_EQ(found.timed(), (TickRange{3, 5}));
  EXPECT_THAT(found.notes,
              ElementsAre("was stopped by the limit of 1 s after 5 of 10 ticks, so its figures are from 3-5"));
}

TEST(MeasureScene, StopsAnEngineThatTakesTooMuchMemory) {
  const Measurement found = measure_scene(one_crate(), puppet(at_tick(1, pause)), {.limits = {.resident_bytes = 1}});
  EXPECT_FALSE(found.ns_per_body_step());
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("MiB after 0 of 10 ticks")));
}

TEST(MeasureScene, ACrashOrAnErrorIsAResult) {
  EXPECT_THAT(measure_scene(one_crate(), puppet(at_tick(4, [] { std::raise(SIGKILL); })), {}).notes,
              ElementsAre(HasSubstr("a crash (Killed) after 3 of 10 ticks")));
  EXPECT_THAT(measure_scene(one_crate(), puppet(at_tick(4, [] { throw std::runtime_error("no room"); })), {}).notes,
              ElementsAre(HasSubstr("an error (no room) after 3")));
}

TEST(MeasureScene, SteersFromTheStateAfterTheTickBefore) {
  BenchScene scene = one_crate();
  scene.scenario.ticks = 3;
  scene.scenario.inputs = {{.tick = 2, .id = 5, .value = {-1, 0}}};
  scene.steering = [](const BodyState& body, int) { return body.position; };
  std::vector<double> given;
  const Strings strings{.on_step = [](int tick, const Options&, double& x) { x = 10 * tick; },
                        .on_input = [&](const Input& input) { given.push_back(input.value.x); }};
  measure_scene(scene, puppet(strings), {.profile = true});
  EXPECT_THAT(given, ElementsAre(0, -1, 10, 20));
}

TEST(MeasureScene, UsesTheContinuousModeOrSaysThatThereIsNone) {
  BenchScene scene = one_crate();
  scene.continuous = true;
  scene.top_speed = 9000;
  Strings strings{
      .on_step = [](int, const Options& options, double& x) { x = options.contains("continuous") ? 0 : 500; }};
  strings.greeting.limits.max_speed = 4000;
  Contender contender = puppet(strings);
  const Measurement without = measure_scene(scene, contender, {});
  EXPECT_EQ(without.escaped, 1);
  EXPECT_THAT(without.notes, ElementsAre(HasSubstr("up to 4000 px/s"), HasSubstr("no continuous mode")));
  contender.has_continuous_option = true;
  EXPECT_EQ(measure_scene(scene, contender, {}).escaped, 0);
}

TEST(MeasureScene, SendsNothingThatAnEngineLacks) {
  BenchScene scene = one_crate();
  scene.scenario.gravity = {0, 980};
  const Measurement found = measure_scene(scene, puppet({.greeting = {}}), {});
  EXPECT_EQ(found.plays, 0);
  EXPECT_THAT(found.notes, ElementsAre("lacks the feature gravity"));
}

TEST(MeasureScene, RefusesAReferenceWhoseHashDependsOnTheBroadphaseOrThePlay) {
  const Strings by_broadphase{
      .on_step = [](int, const Options& options, double& x) { x = options.at("broadphase") == "grid" ? 0 : 1e-9; }};
  EXPECT_THROW(measure_scene(one_crate(), puppet(by_broadphase, "reference"), {}), BrokenReference);
  const Strings by_play{.on_step = [](int, const Options&, double& x) { x = getpid() * 1e-9; }};
  EXPECT_THROW(measure_scene(one_crate(), puppet(by_play, "reference"), {}), BrokenReference);
}

TEST(MeasureScene, CountsWhatTheTimedStepsAllocateAndTheWorldHolds) {
  std::vector<void*> blocks;
  blocks.reserve(10);
  const Strings hoarder{.on_step = [&](int, const Options&, double&) { blocks.push_back(operator new(50'000)); }};
  const std::int64_t heap_before = heap_bytes();
  const Measurement found = measure_scene(one_crate(), puppet(hoarder, "reference"), {.profile = true});
  EXPECT_EQ(found.allocations, 8);
  // A sanitizer's heap is not the C library's.
  if (heap_bytes() - heap_before >= 500'000) {
    EXPECT_NEAR(found.bytes_per_body.value_or(0), 100'000, 1000);
  }
  for (void* block : blocks) operator delete(block);
}

TEST(MeasureScene, VerifiesTheReference) {
  const Catalog catalog{.engines = {reference_engine()}};
  const Measurement found = measure_scene(find_scene("tiny").make(), from_catalog(catalog, "reference"), {});
  EXPECT_THAT(found.state_hash, HasSubstr("at tick 60"));
  EXPECT_EQ(found.body_steps, 16 * 60);
  EXPECT_EQ(found.timed().count(), 100);
  EXPECT_EQ(found.escaped, 0);
  EXPECT_EQ(found.worst_overlap_px, 0);
}

TEST(BenchFigures, TheHarnessAndSnapshotsAreMeasuredOnTheReference) {
  const std::unique_ptr<Engine> engine = Catalog{.engines = {reference_engine()}}.make("reference");
  const CheckRate rate = measure_check_rate(*engine, 5);
  EXPECT_EQ(rate.cases, 15 * 5);
  EXPECT_GT(rate.engine_seconds, 0);
  EXPECT_LT(rate.engine_seconds, rate.seconds);
  EXPECT_GT(measure_snapshots(find_scene("tiny").make(), dynamic_cast<LinkedEngine&>(*engine)).restore_ns, 0);
}

// Answers every scenario with this many ticks, each with the given members.
Contender shell_engine(int ticks, const std::string& members) {
  std::string trace;
  for (int tick = 0; tick < ticks; ++tick) {
    trace += (tick > 0 ? "," : "") + (R"({"bodies":[{"id":5,"position":[0,0]}])" + members) + "}";
  }
  const std::string command = R"(echo '{"protocol":1,"name":"shell","features":["pairs"]}'; )"
                              R"(while read -r line; do echo '{"ticks":[)" +
                              trace + "]}'; done";
  return {"shell", [command](const Options&) { return make_process_engine({.command = command}); }};
}

TEST(BenchProtocol, TakesTheTimeThatTheEngineReports) {
  const Measurement found = measure_scene(one_crate(), shell_engine(10, R"(,"step_ms":0.25)"), {});
  EXPECT_EQ(found.ns_per_body_step(), 250'000);
  EXPECT_FALSE(found.bytes_per_body);
  EXPECT_THAT(found.notes, ElementsAre());
}

TEST(BenchProtocol, SaysWhyThereIsNoFigure) {
  EXPECT_THAT(measure_scene(one_crate(), shell_engine(10, ""), {}).notes, ElementsAre(HasSubstr("step_ms")));
  BenchScene steered = one_crate();
  steered.steering = [](const BodyState&, int) { return Vec2{}; };
  EXPECT_THAT(measure_scene(steered, shell_engine(10, ""), {}).notes,
              ElementsAre(HasSubstr("steered from live state")));
}

}  // namespace
}  // namespace tickcheck::bench
