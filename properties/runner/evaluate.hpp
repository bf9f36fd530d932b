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
};

inline constexpr std::string_view hang_kind = "engine-hang";

// Plans, runs and judges a valid scenario that fits the engine. A crash, a hang, an error or a number that is not
// finite is a violation. Throws EngineUnusable.
Evaluation evaluate(const Property& property, Engine& engine, const Greeting& greeting, const Scenario& scenario);

// The same, for a plan that is already made.
Evaluation evaluate_plan(const Property& property, Engine& engine, const Greeting& greeting,
                         std::vector<Scenario> plan);

}  // namespace tickcheck
