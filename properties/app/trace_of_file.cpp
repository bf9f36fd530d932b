#include "app/trace_of_file.hpp"

#include <fmt/core.h>

#include "model/expectations.hpp"
#include "model/fit.hpp"

namespace tickcheck {
namespace {

// What lies outside an engine's limits can still be run, and may be just what the user wants to see.
void require_sendable(const LoadedScenario& file, const Greeting& engine, const Context& context) {
  Greeting without_limits = engine;
  without_limits.limits = {};
  without_limits.clock = ClockKind::Exact;
  if (const auto reason = misfit(file.scenario, without_limits)) {
    throw InputError(fmt::format("{} cannot be sent to {}: {}", file.source, engine.name, *reason));
  }
  if (const auto reason = misfit(file.scenario, engine)) {
    context.warn(fmt::format("{} is outside what {} is built for: {}", file.source, engine.name, *reason));
  }
}

}  // namespace

Trace trace_of_file(const LoadedScenario& file, Engine& engine, const Context& context) {
  const Greeting greeting = engine.greeting();
  require_sendable(file, greeting, context);
  try {
    return engine.run(without_expectations(file.scenario));
  } catch (const EngineFault& fault) {
    throw EngineUnusable(fmt::format("{} gave no trace for {}: {}", greeting.name, file.source, fault.what()));
  }
}

}  // namespace tickcheck
