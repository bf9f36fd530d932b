#include "runner/evaluate.hpp"

#include <fmt/core.h>

#include <new>

#include "model/expectations.hpp"
#include "model/features.hpp"
#include "runner/soundness.hpp"

namespace tickcheck {
namespace {

Violation engine_violation(EngineFault::Cause cause, const char* what) {
  switch (cause) {
    case EngineFault::Cause::Crash:
      return {.kind = std::string(crash_kind), .message = fmt::format("the engine crashed: {}", what)};
    case EngineFault::Cause::Hang:
      return {.kind = std::string(hang_kind), .message = fmt::format("the engine hung: {}", what)};
    default: return {.kind = std::string(error_kind), .message = fmt::format("the engine gave an error: {}", what)};
  }
}

std::optional<Violation> take_trace(Engine& engine, Run& run) {
  try {
    run.trace = run.scenario.expect.empty() ? engine.run(run.scenario) : engine.run(without_expectations(run.scenario));
    return std::nullopt;
  } catch (const EngineUnusable&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;  // the memory is ours, and says nothing about the property
  } catch (const EngineFault& fault) {
    return engine_violation(fault.cause(), fault.what());
  } catch (const std::exception& error) {
    return engine_violation(EngineFault::Cause::Error, error.what());
  } catch (...) {
    return engine_violation(EngineFault::Cause::Error, "an exception that is no std::exception");
  }
}

}  // namespace

Greeting greeting_with(const Engine& engine, std::optional<double> epsilon, std::optional<double> tolerance) {
  Greeting greeting = engine.greeting();
  greeting.epsilon = epsilon.value_or(greeting.epsilon);
  greeting.tolerance = tolerance.value_or(greeting.tolerance);
  return greeting;
}

Evaluation evaluate(const Property& property, Engine& engine, const Greeting& greeting, const Scenario& scenario) {
  return evaluate_plan(property, engine, greeting, property.plan(scenario, greeting_for(scenario, greeting)));
}

Evaluation evaluate_plan(const Property& property, Engine& engine, const Greeting& greeting, std::vector<Scenario> plan,
                         std::size_t first) {
  Evaluation result;
  result.runs.reserve(plan.size());
  for (Scenario& scenario : plan) result.runs.push_back({std::move(scenario), {}});
  if (result.runs.empty()) return result;
  std::optional<Violation>& violation = result.judgement.violation;
  for (std::size_t i = 0; i < result.runs.size(); ++i) {
    Run& run = result.runs[(first + i) % result.runs.size()];
    violation = take_trace(engine, run);
    if (!violation) require_fitting_lengths(run);
    if (!violation) violation = first_unsound_state(run);
    if (violation) break;
    ++result.traced;
  }
  if (!violation) result.judgement = property.judge(result.runs, greeting_for(result.scenario(), greeting));
  if (violation && violation->tick > 0 && is_past_limits(result.runs, greeting, violation->tick)) violation.reset();
  result.judgement.exercised = result.judgement.exercised || (violation && !is_engine_fault(violation->kind));
  return result;
}

}  // namespace tickcheck
