// The small, bounded errors that an engine makes by design, such as a skin round its bodies or rounded positions.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "app/doctor/examinations.hpp"
#include "model/rect.hpp"
#include "runner/soundness.hpp"

namespace tickcheck::doctor {
namespace {

// The next of 1, 2, 5, 10 and so on. It divides, so that 0.05 is the number that is printed as such.
double round_up_plainly(double value) {
  const double exponent = std::floor(std::log10(value));
  const double decade = std::pow(10, std::abs(exponent));
  const auto scaled = [&](double factor) { return exponent < 0 ? factor / decade : factor * decade; };
  for (const double factor : {1, 2, 5}) {
    if (scaled(factor) >= value) return scaled(factor);
  }
  return scaled(10);
}

struct Error {
  double px = 0;
  std::string what;
};

Error error_in_flight(EngineUnderTest& engine) {
  if (engine.greeting().damping) return {};
  const Scenario flight = engine.uneven_flight();
  const double stray = stray_along_x(flight, engine.run(flight));
  return {stray, fmt::format("a slow body strays from free flight by {:.3g} px", stray)};
}

// The body creeps: an engine that lets a faster one sink by a whole step has a fault, which a tolerance must not hide.
Error error_at_wall(EngineUnderTest& engine) {
  Scenario scenario = engine.approach();
  const Limits& limits = engine.greeting().limits;
  Body& body = scenario.bodies[0];
  if (!limits.grid) {
    body.box.position.x = scenario.bodies[1].box.position.x - body.box.size.x - 2 * engine.unit();
    body.velocity.x = std::max(body.velocity.x / 16, 2 * limits.min_speed.value_or(0));
  }
  if (engine.greeting().damping) engine.hold_velocity(scenario, {body.velocity.x + engine.thrust().x, 0});
  const Trace trace = engine.run_anyway(scenario);
  const double depth = deepest_penetration(scenario, trace);
  const bool has_stopped = std::abs(last_position(trace).x - position_at(trace, scenario.ticks - 1).x) < 1e-3;
  if (depth < 0 && !has_stopped) return {};
  return {std::abs(depth), fmt::format("a slow body misses the face of a wall by {:.3g} px", std::abs(depth))};
}

Error error_at_rest(EngineUnderTest& engine) {
  const std::optional<Scenario> scenario = engine.on_floor();
  if (!scenario) return {};
  const Trace trace = engine.run_anyway(*scenario);
  const std::vector<double> steps = steps_along(1, *scenario, trace);
  if (std::any_of(steps.end() - 4, steps.end(), [](double step) { return std::abs(step) > 1e-3; })) return {};
  const double depth = last_position(trace).y - scenario->bodies[0].box.position.y;
  return {std::abs(depth),
          fmt::format("a body rests {:.3g} px {} a floor", std::abs(depth), depth > 0 ? "inside" : "above")};
}

// Runs cases of `check`, to find what no plain scenario shows, and what `check` would then fail on.
class CaseSample {
 public:
  CaseSample(EngineUnderTest& engine, const Greeting& greeting) : engine_(engine), greeting_(greeting) {}

  // An error by design is small in every case. A fault grows with the speed or the time, so some case of its kind
  // needs more than any small tolerance.
  Error bounded_error(const Property& property, std::uint64_t cases) {
    constexpr std::size_t least_failures = 3;
    std::map<std::string, std::vector<double>> needs_by_kind;
    for (std::uint64_t seed = 1; seed <= cases; ++seed) {
      const std::vector<Run> runs = run_case(property, seed);
      if (runs.empty()) continue;
      if (const auto violation = property.judge(runs, greeting_).violation) {
        needs_by_kind[violation->kind].push_back(tolerance_needed(property, runs));
      }
    }
    Error worst;
    for (const auto& [kind, needs] : needs_by_kind) {
      const double most = std::ranges::max(needs);
      if (needs.size() < least_failures || most > largest_error || most <= worst.px) continue;
      worst = {most, fmt::format("{} of {} cases fail `{}`, all by less than {:.2g} px", needs.size(), cases,
                                 property.name(), most)};
    }
    return worst;
  }

 private:
  static constexpr double largest_error = 0.5;  // px

  // None, if the case cannot be judged.
  std::vector<Run> run_case(const Property& property, std::uint64_t seed) {
    std::vector<Run> runs;
    for (const Scenario& scenario : property.plan(property.generate({.seed = seed}, greeting_), greeting_)) {
      runs.push_back({scenario, engine_.run_anyway(scenario)});
      if (first_unsound_state(runs.back())) return {};
    }
    return runs;
  }

  double tolerance_needed(const Property& property, const std::vector<Run>& runs) const {
    Greeting wider = greeting_;
    do {
      wider.tolerance = std::max(1.25 * wider.tolerance, 1e-3);
    } while (wider.tolerance <= largest_error && property.judge(runs, wider).violation);
    return wider.tolerance;
  }

  EngineUnderTest& engine_;
  Greeting greeting_;
};

Error error_in_cases(EngineUnderTest& engine) {
  Greeting slow = engine.greeting();
  slow.limits.max_speed = std::min(slow.limits.max_speed.value_or(1e6), 5 * engine.speed());
  Error worst;
  try {
    for (const char* name : {"no-tunneling", "no-phantom-hits", "input-latency", "smooth-render", "contact-response"}) {
      const Property& property = *find_property(name);
      if (property.why_skipped(engine.greeting())) continue;
      if (CaseSample(engine, slow).bounded_error(property, 50).px <= worst.px) continue;
      // In a few slow cases a real fault can be small too, so many more, at any speed, must agree.
      worst =
          std::ranges::max(worst, CaseSample(engine, engine.greeting()).bounded_error(property, 300), {}, &Error::px);
    }
  } catch (const EngineFault&) {
    return worst;  // a crash or a hang is for `check` to report
  }
  return worst;
}

}  // namespace

void examine_tolerance(EngineUnderTest& engine, Remarks& remarks) {
  std::string seen;
  for (const auto measure : {error_in_flight, error_at_wall, error_at_rest, error_in_cases}) {
    const Error error = measure(engine);
    if (error.px <= engine.greeting().tolerance + 1e-9) continue;
    engine.amend([&](Greeting& greeting) { greeting.tolerance = round_up_plainly(1.5 * error.px); });
    seen = error.what;
  }
  if (seen.empty()) return;
  remarks.push_back(suggestion("tolerance", seen, fmt::format(R"("tolerance": {})", engine.greeting().tolerance)));
}

}  // namespace tickcheck::doctor
