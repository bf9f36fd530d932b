#include "measure/check_rate.hpp"

#include "support/stopwatch.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck::bench {
namespace {

class TimedEngine final : public Engine {
 public:
  explicit TimedEngine(Engine& engine) : engine_(engine) {}

  Greeting greeting() const override { return engine_.greeting(); }
  Options options() const override { return engine_.options(); }
  Trace run(const Scenario& scenario) override {
    const Stopwatch stopwatch;
    Trace trace = engine_.run(scenario);
    seconds_ += stopwatch.seconds();
    return trace;
  }

  double seconds() const { return seconds_; }

 private:
  Engine& engine_;
  double seconds_ = 0;
};

CheckRate rate_of(const Property& property, Engine& engine, int cases) {
  TimedEngine timed(engine);
  CheckRate rate;
  const Stopwatch stopwatch;
  const auto note = [&](const CheckResult& so_far) {
    rate = {static_cast<double>(so_far.cases), stopwatch.seconds(), timed.seconds()};
  };
  check(property, timed, {.cases = cases, .keep_going = true, .on_progress = note});
  return rate;
}

}  // namespace

CheckRate measure_check_rate(Engine& engine, int cases_per_property) {
  CheckRate total;
  for (const Property* property : builtin_properties()) {
    const CheckRate rate = rate_of(*property, engine, cases_per_property);
    total = {total.cases + rate.cases, total.seconds + rate.seconds, total.engine_seconds + rate.engine_seconds};
  }
  return total;
}

}  // namespace tickcheck::bench
