#include "runner/evaluate.hpp"

#include <fmt/core.h>

#include "runner/soundness.hpp"

namespace tickcheck {
namespace {

Violation engine_violation(EngineFault::Cause cause, const char* what) {
  switch (cause) {
    case EngineFault::Cause::Crash:
      return {.kind = "engine-crash", .message = fmt::format("the engine crashed: {}", what)};
    case EngineFault::Cause::Hang:
      return {.kind = std::string(hang_kind), .message = fmt::format("the engine hung: {}", what)};
    default: return {.kind = "engine-error", .message = fmt::format("the engine gave an error: {}", what)};
  }
}

std::optional<Violation> take_trace(Engine& engine, Run& run) {
  try {
    run.trace = engine.run(run.scenario);
    return std::nullopt;
  } catch (const EngineUnusable&) {
    throw;
  } catch (const EngineFault& fault) {
    return engine_violation(fault.cause(), fault.what());
  } catch (const std::exception& error) {
    return engine_violation(EngineFault::Cause::Error, error.what());
  }
}

}  // namespace

Evaluation evaluate(const Property& property, Engine& engine, const Greeting& greeting, const Scenario& scenario) {
  return evaluate_plan(property, engine, greeting, property.plan(scenario, greeting));
}

Evaluation evaluate_plan(const Property& property, Engine& engine, const Greeting& greeting,
                         std::vector<Scenario> plan) {
  Evaluation result;
  result.runs.reserve(plan.size());
  for (Scenario& scenario : plan) result.runs.push_back({std::move(scenario), {}});
  if (result.runs.empty()) return result;
  std::optional<Violation>& violation = result.judgement.violation;
  for (Run& run : result.runs) {
    violation = take_trace(engine, run);
    if (!violation) require_fitting_lengths(run);
    if (!violation) violation = first_unsound_state(run);
    if (violation) break;
    ++result.traced;
  }
  if (!violation) result.judgement = property.judge(result.runs, greeting);
  if (violation && violation->tick > 0 && is_past_limits(result.runs, greeting, violation->tick)) violation.reset();
  result.judgement.exercised = result.judgement.exercised || violation.has_value();
  return result;
}

}  // namespace tickcheck
