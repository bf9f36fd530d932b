#include <gmock/gmock.h>

#include "engines/builtin.hpp"
#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "tickcheck/describe.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

// The reference, with something done to each of its traces.
class Tampered final : public Engine {
 public:
  explicit Tampered(std::function<void(const Scenario&, Trace&)> tamper) : tamper_(std::move(tamper)) {}

  Greeting greeting() const override {
    return {.name = "tampered", .features = {Feature::Pairs, Feature::Loop}, .limits = limits};
  }
  Trace run(const Scenario& scenario) override {
    EXPECT_TRUE(is_fair_case(scenario, greeting()));
    Trace trace = reference_->run(scenario);
    tamper_(scenario, trace);
    return trace;
  }

  Limits limits;

 private:
  std::unique_ptr<Engine> reference_ = builtin_catalog().make("reference", {});
  std::function<void(const Scenario&, Trace&)> tamper_;
};

CheckResult check_tunneling(Engine& engine, const CheckSettings& settings = {}) {
  return check(*find_property("no-tunneling"), engine, settings);
}

bool has_fast_body(const Scenario& scenario) {
  return std::ranges::any_of(scenario.bodies, [](const Body& body) { return body.velocity.x > 1234; });
}

void throw_if_fast(const Scenario& scenario, Trace& /*trace*/) {
  if (has_fast_body(scenario)) throw std::runtime_error("too fast");
}

TEST(Check, ShrinksAnErrorToOneRoundBodyAndOneTick) {
  Tampered engine(throw_if_fast);
  const CheckResult result = check_tunneling(engine);
  ASSERT_EQ(result.verdict, Verdict::Fail);
  EXPECT_EQ(result.message, "the engine gave an error: too fast");
  const Scenario smallest{.bodies = {{.id = 1, .box = {{0, 0}, {10, 10}}, .velocity = {2000, 0}}}, .ticks = 1};
  EXPECT_EQ(result.finding->scenarios, std::vector{smallest}) << describe_result(result);
}

TEST(Check, KeepsToTheLimitsWhileItShrinks) {
  Tampered engine(throw_if_fast);
  engine.limits = {.max_speed = 1500, .min_size = 12, .grid = 4};
  const CheckResult result = check_tunneling(engine);
  ASSERT_EQ(result.verdict, Verdict::Fail);
  EXPECT_EQ(count_bodies(result.finding->scenarios.at(0)), 1);
}

TEST(Check, StopsShrinkingAfterThirtyTimeouts) {
  int hangs = 0;
  Tampered engine(
      [&](const Scenario&, Trace&) { throw EngineFault(EngineFault::Cause::Hang, std::to_string(++hangs)); });
  EXPECT_EQ(check_tunneling(engine).verdict, Verdict::Fail);
  EXPECT_LE(hangs, 33);  // the failure, its repeat, and the repeat of the shrunk one
}

TEST(Check, FailsANumberThatIsNotFiniteAndABodyThatIsMissing) {
  Tampered not_finite([](const Scenario&, Trace& trace) {
    for (Tick& tick : trace.ticks) tick.bodies.at(0).position.y = std::nan("");
  });
  EXPECT_THAT(check_tunneling(not_finite).message, HasSubstr("position that is not a finite number"));
  Tampered empty([](const Scenario&, Trace& trace) {
    for (Tick& tick : trace.ticks) tick.bodies.clear();
  });
  EXPECT_THAT(check_tunneling(empty).message, HasSubstr("is missing"));
}

TEST(Check, ConcludesNothingFromATraceOfTheWrongLength) {
  Tampered engine([](const Scenario&, Trace& trace) { trace = {}; });
  EXPECT_THROW(check_tunneling(engine), EngineUnusable);
}

TEST(Check, DoesNotPassAnEngineThatMovesNothing) {
  Tampered frozen([](Scenario scenario, Trace& trace) {
    for (Tick& tick : trace.ticks) {
      for (BodyState& state : tick.bodies) state.position = find_body(scenario, state.id)->box.position;
    }
  });
  for (const char* property :
       {"no-tunneling", "order-independence", "frame-independence", "determinism", "no-phantom-hits"}) {
    EXPECT_EQ(check(*find_property(property), frozen, {.cases = 100}).verdict, Verdict::Inconclusive) << property;
  }
}

TEST(Check, SkipsAPropertyAndNamesTheFeature) {
  Tampered engine(throw_if_fast);
  const CheckResult result = check(*find_property("rollback"), engine);
  EXPECT_EQ(result.verdict, Verdict::Skipped);
  EXPECT_THAT(result.message, HasSubstr("`rollback`"));
}

TEST(Check, TriesEarlierFindingsFirst) {
  Tampered engine(throw_if_fast);
  const CheckResult first = check_tunneling(engine);
  ASSERT_TRUE(first.finding);
  for (std::uint64_t seed = 2; seed < 8; ++seed) {
    EXPECT_EQ(check_tunneling(engine, {.cases = 1, .seed = seed, .earlier = {*first.finding}}).verdict, Verdict::Fail);
  }
}

TEST(Check, CountsFailuresWhenItKeepsGoing) {
  Tampered engine(throw_if_fast);
  const CheckResult result = check_tunneling(engine, {.cases = 200, .keep_going = true});
  EXPECT_EQ(result.cases, 200);
  EXPECT_THAT(result.failed, testing::AllOf(testing::Gt(20), testing::Lt(150)));
}

TEST(Check, KeepsADivergenceVisibleAndOnlyTheRunsThatShowIt) {
  const auto textbook = builtin_catalog().make("textbook", {});
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const CheckResult result = check(*find_property("order-independence"), *textbook, {.seed = seed});
    ASSERT_TRUE(result.finding);
    EXPECT_GE(result.finding->violation.size, 0.25);
    EXPECT_EQ(result.finding->scenarios.size(), 2U);
  }
}

}  // namespace
}  // namespace tickcheck
