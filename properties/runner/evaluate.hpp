// Trying one case. RapidCheck, GoogleTest, the fuzzers and `replay` all come through here.
#pragma once

#include "tickcheck/engine.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

struct Evaluation {
  std::vector<Run> runs;   // the whole plan; empty if the scenario is no case for the property
  std::size_t traced = 0;  // how many of them have a trace
  Judgement judgement;

  bool failed() const { return judgement.violation.has_value(); }
  const Scenario& scenario() const { return runs.front().scenario; }
  const Violation& violation() const { return *judgement.violation; }
};

// The kinds of failure in which the engine gave no trace.
inline constexpr std::string_view crash_kind = "engine-crash";
inline constexpr std::string_view hang_kind = "engine-hang";
inline constexpr std::string_view error_kind = "engine-error";
inline bool is_engine_fault(std::string_view kind) {
  return kind == crash_kind || kind == hang_kind || kind == error_kind;
}

// The engine's greeting, with what the user has overridden.
Greeting greeting_with(const Engine& engine, std::optional<double> epsilon, std::optional<double> tolerance);

// Plans, runs and judges a valid scenario that fits the engine. A crash, a hang, an error or a number that is not
// finite is a violation. Throws EngineUnusable, std::bad_alloc, and whatever the property throws.
Evaluation evaluate(const Property& property, Engine& engine, const Greeting& greeting, const Scenario& scenario);

// The same, for a plan that is already made. The engine is sent run `first` first, and the others in turn after it.
Evaluation evaluate_plan(const Property& property, Engine& engine, const Greeting& greeting, std::vector<Scenario> plan,
                         std::size_t first = 0);

}  // namespace tickcheck
