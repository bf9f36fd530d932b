// A large case that we chose must never fail an engine that is only slow.
#include "runner/size_governor.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "engines/samples/mutant/mutant.hpp"
#include "model/edit.hpp"

namespace tickcheck {
namespace {

// A correct engine that runs on a clock of its own, so that no test has to wait.
class TimedEngine final : public Engine {
 public:
  static constexpr double timeout_s = 10;

  explicit TimedEngine(std::function<double(int bodies)> seconds_for) : seconds_for_(std::move(seconds_for)) {}

  Greeting greeting() const override { return engine_->greeting(); }
  Trace run(const Scenario& scenario) override {
    const double seconds = seconds_for_(count_bodies(scenario));
    now += std::min(seconds, timeout_s);
    if (seconds < timeout_s) return engine_->run(scenario);
    ++timeouts;
    throw EngineFault(EngineFault::Cause::Hang, "no answer");
  }

  double now = 0;
  int timeouts = 0;

 private:
  std::function<double(int)> seconds_for_;
  std::unique_ptr<Engine> engine_ = mutant_entry().make({{"fault", "none"}});
};

struct Governed {
  std::optional<Evaluation> failure;
  int most_bodies = 0;
  std::int64_t held_back = 0;
};

// The large cases of a default run, up to the first that fails.
Governed run_large_cases(TimedEngine& engine, const CheckSettings& settings = {}) {
  const Property& property = *find_property("no-tunneling");
  const Greeting greeting = engine.greeting();
  const CaseSupply supply(property, greeting, settings);
  SizeGovernor governor(property, engine, greeting, supply, settings, [&] { return engine.now; });
  Governed run;
  for (std::int64_t index = 0; index < settings.cases && !run.failure; ++index) {
    if (!supply.enlargement_at(index)) continue;
    Evaluation tried = governor.evaluate_case(*governor.case_at(index).scenario, index);
    run.most_bodies = std::max(run.most_bodies, count_bodies(tried.scenario()));
    if (tried.failed()) run.failure = std::move(tried);
  }
  run.held_back = governor.held_back();
  return run;
}

TEST(SizeGovernor, GivesAQuickEngineEveryCaseAsPlanned) {
  TimedEngine engine([](int bodies) { return 1e-5 * bodies; });
  const Governed run = run_large_cases(engine, {.cases = 1050});
  EXPECT_FALSE(run.failure);
  EXPECT_GT(run.most_bodies, 1024);
  EXPECT_EQ(run.held_back, 0);
}

TEST(SizeGovernor, SparesAnAllPairsEngineEvenATimeout) {
  TimedEngine engine([](int bodies) { return 5e-5 * bodies * bodies; });
  const Governed run = run_large_cases(engine, {.cases = 1200});
  EXPECT_FALSE(run.failure);
  EXPECT_GT(run.most_bodies, 150);
  EXPECT_GT(run.held_back, 0);
  EXPECT_LE(engine.timeouts, 4);  // one for each way that is first tried at a size of 256
}

TEST(SizeGovernor, TakesNoTimeoutOfASlowEngineForAHang) {
  for (const int power : {1, 3, 6}) {
    TimedEngine engine([&](int bodies) { return TimedEngine::timeout_s * std::pow(bodies / 60.0, power); });
    const Governed run = run_large_cases(engine);
    EXPECT_GT(engine.timeouts, 0) << power;
    EXPECT_FALSE(run.failure) << power;
    EXPECT_GT(run.held_back, 0) << power;
  }
}

TEST(SizeGovernor, FindsAHangThatBeginsAtASize) {
  TimedEngine engine([](int bodies) { return bodies > 200 ? TimedEngine::timeout_s : 1e-5 * bodies; });
  const Governed run = run_large_cases(engine);
  ASSERT_TRUE(run.failure);
  EXPECT_EQ(run.failure->violation().kind, hang_kind);
  EXPECT_LE(engine.timeouts, 3);
}

TEST(SizeGovernor, KeepsToTheReachThatIsAskedFor) {
  TimedEngine engine([](int) { return 0; });
  const Governed run = run_large_cases(engine, {.reach = 100});
  EXPECT_GT(run.most_bodies, 100);
  EXPECT_LT(run.most_bodies, 150);
  EXPECT_EQ(run.held_back, 0);
  EXPECT_EQ(run_large_cases(engine, {.reach = 0}).most_bodies, 0);
}

}  // namespace
}  // namespace tickcheck
