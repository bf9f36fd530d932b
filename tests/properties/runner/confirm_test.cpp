// A failure is blamed on the engine only when it comes again, and only on the property whose fault it is.
#include <gmock/gmock.h>

#include <chrono>
#include <new>
#include <thread>

#include "engines/builtin.hpp"
#include "model/edit.hpp"
#include "support/dice.hpp"
#include "tickcheck/describe.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

// A built-in engine whose traces pass through a function, with the number of the run.
class Unsteady final : public Engine {
 public:
  using Meddle = std::function<void(int run, Trace& trace)>;

  explicit Unsteady(Meddle meddle, const char* engine = "reference")
      : inner_(builtin_catalog().make(engine, {})), meddle_(std::move(meddle)) {}

  Greeting greeting() const override {
    return {.name = "unsteady", .features = {Feature::Pairs, Feature::Loop, Feature::Kill}};
  }
  Trace run(const Scenario& scenario) override {
    Trace trace = inner_->run(scenario);
    meddle_(++runs_, trace);
    return trace;
  }
  int runs() const { return runs_; }

 private:
  std::unique_ptr<Engine> inner_;
  Meddle meddle_;
  int runs_ = 0;
};

void shift_bodies(Trace& trace, double px) {
  for (Tick& tick : trace.ticks) {
    for (BodyState& body : tick.bodies) body.position.x += px;
  }
}

Unsteady::Meddle noise_in_share_of_runs(double share, std::uint64_t seed = 1) {
  return [share, dice = Dice(seed)](int /*run*/, Trace& trace) mutable {
    if (dice.chance(share)) shift_bodies(trace, 1e-6);
  };
}

Unsteady::Meddle noise_in_every_run() {
  return [dice = Dice(1)](int /*run*/, Trace& trace) mutable { shift_bodies(trace, dice.between(0, 1e-6)); };
}

Unsteady::Meddle noise_in_every_nth_run(int period) {
  return [period](int run, Trace& trace) { shift_bodies(trace, run % period == 0 ? 1e-6 : 0); };
}

CheckResult check_every_kind(const char* property, Engine& engine, Engine* against = nullptr) {
  return check(*find_property(property), engine, {.cases = 150, .every_kind = true, .against = against});
}

TEST(Noise, FailsDeterminismAloneAndLeavesTheOtherComparisonsOpen) {
  for (const Unsteady::Meddle& noise : {noise_in_share_of_runs(0.02), noise_in_share_of_runs(0.5), noise_in_every_run(),
                                        noise_in_every_nth_run(2), noise_in_every_nth_run(3)}) {
    Unsteady engine(noise);
    EXPECT_EQ(check_every_kind("determinism", engine).verdict, Verdict::Fail);
    for (const char* property : {"order-independence", "frame-independence"}) {
      const CheckResult result = check_every_kind(property, engine);
      EXPECT_EQ(result.verdict, Verdict::Inconclusive) << describe_result(result);
      EXPECT_THAT(result.message, HasSubstr("not deterministic"));
    }
  }
}

TEST(Noise, DoesNotHideAFaultThatIsFarLarger) {
  for (const char* property : {"no-tunneling", "order-independence"}) {
    Unsteady engine(noise_in_every_run(), "textbook");
    const CheckResult result = check_every_kind(property, engine);
    ASSERT_EQ(result.verdict, Verdict::Fail) << describe_result(result);
    for (const FailedKind& each : result.kinds) EXPECT_GT(each.finding.violation.size, 1e-5) << property;
  }
}

TEST(Noise, ARareDeterminismFindingIsSmallAndShowsAgainInEveryReplay) {
  Unsteady engine(noise_in_share_of_runs(0.01));
  const CheckResult result = check_every_kind("determinism", engine);
  ASSERT_TRUE(result.finding);
  EXPECT_GT(result.finding->tries, 100);
  EXPECT_EQ(count_bodies(result.finding->scenarios.at(0)), 1);
  for (std::uint64_t seed = 2; seed < 22; ++seed) {
    Unsteady again(noise_in_share_of_runs(0.01, seed));
    EXPECT_EQ(replay(*find_property("determinism"), again, *result.finding).verdict, Verdict::Fail) << seed;
  }
  Unsteady mended(noise_in_share_of_runs(0));
  EXPECT_EQ(replay(*find_property("determinism"), mended, *result.finding).verdict, Verdict::Pass);
}

TEST(Noise, AFindingThatShrinkingMadeRarerGetsMoreTries) {
  const auto noise_in_each_tick = [](std::uint64_t seed) {
    return [dice = Dice(seed)](int /*run*/, Trace& trace) mutable {
      if (dice.chance(0.002 * static_cast<double>(trace.ticks.size()))) shift_bodies(trace, 1e-6);
    };
  };
  Unsteady engine(noise_in_each_tick(1));
  const CheckResult result = check_every_kind("determinism", engine);
  ASSERT_TRUE(result.finding);
  for (std::uint64_t seed = 2; seed < 12; ++seed) {
    Unsteady again(noise_in_each_tick(seed));
    EXPECT_EQ(replay(*find_property("determinism"), again, *result.finding).verdict, Verdict::Fail) << seed;
  }
}

TEST(Noise, IsNoRegressionAgainstABuildThatHasItToo) {
  for (const char* property : {"determinism", "order-independence"}) {
    Unsteady engine(noise_in_share_of_runs(0.02));
    Unsteady earlier(noise_in_share_of_runs(0.02, 2));
    EXPECT_EQ(check_every_kind(property, engine, &earlier).verdict, Verdict::Pass) << property;
  }
  Unsteady engine(noise_in_share_of_runs(0.02));
  Unsteady quiet(noise_in_share_of_runs(0));
  EXPECT_EQ(check_every_kind("determinism", engine, &quiet).verdict, Verdict::Fail);
}

TEST(Unrepeated, ACrashOrAStallIsReportedAsJustThat) {
  for (const auto cause : {EngineFault::Cause::Crash, EngineFault::Cause::Hang}) {
    Unsteady engine([cause](int run, Trace& /*trace*/) {
      if (run == 20) throw EngineFault(cause, "bad luck");
    });
    const CheckResult result = check_every_kind("no-tunneling", engine);
    EXPECT_EQ(result.verdict, Verdict::Inconclusive);
    EXPECT_EQ(result.cases, 150);
    EXPECT_FALSE(result.finding);
    EXPECT_THAT(result.message,
                testing::AllOf(HasSubstr("not when the same case was run again"), HasSubstr("bad luck")));
  }
}

TEST(OurOwnTrouble, RunningOutOfMemoryFailsNoProperty) {
  Unsteady engine([](int /*run*/, Trace& /*trace*/) { throw std::bad_alloc(); });
  EXPECT_THROW(check_every_kind("no-tunneling", engine), std::bad_alloc);
}

TEST(BoundedWork, AnEngineThatAlwaysHangsIsNotGivenEveryCase) {
  Unsteady engine([](int /*run*/, Trace& /*trace*/) { throw EngineFault(EngineFault::Cause::Hang, "asleep"); });
  const CheckResult result = check_every_kind("no-tunneling", engine);
  EXPECT_EQ(result.verdict, Verdict::Fail);
  EXPECT_TRUE(result.stopped_early);
  EXPECT_EQ(result.exercised, 0);
  EXPECT_LE(engine.runs(), 42);
}

TEST(BoundedWork, ShrinkingEndsWithItsTimeAndTheFindingIsHandedOverFirst) {
  int runs_before_shrinking = 0;
  const auto slow_while_shrinking = [&](int /*run*/, Trace& /*trace*/) {
    if (runs_before_shrinking > 0) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  };
  Unsteady engine(slow_while_shrinking, "textbook");
  std::vector<Finding> drafts;
  const auto note = [&](const Finding& draft) {
    drafts.push_back(draft);
    if (drafts.size() == 1) runs_before_shrinking = engine.runs();
  };
  const CheckResult result =
      check(*find_property("no-tunneling"), engine, {.shrink_seconds = 0.05, .on_finding = note});
  EXPECT_EQ(result.verdict, Verdict::Fail);
  EXPECT_LE(engine.runs() - runs_before_shrinking, 6);  // three tries fit into the time, and three confirm the result
  ASSERT_FALSE(drafts.empty());
  EXPECT_EQ(replay(*find_property("no-tunneling"), engine, drafts[0]).verdict, Verdict::Fail);
}

}  // namespace
}  // namespace tickcheck
