#include "runner/experiments.hpp"

#include <fmt/core.h>

#include <cmath>

#include "checks/builtin.hpp"
#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck {
namespace {

// A larger finding would make the reruns slow.
constexpr int most_body_ticks = 400;

// The same paths in so many times as many ticks: what the engine would do with that many substeps.
Scenario slowed(Scenario world, int times) {
  const double rate = 1.0 / times;
  world.gravity = world.gravity * (rate * rate);
  world.ticks *= times;
  for_each_body(world, [&](Body& body) {
    body.velocity = body.velocity * rate;
    body.drag *= rate;
    if (body.ai) body.ai->speed *= rate;
  });
  for (Input& input : world.inputs) {
    input.tick = (input.tick - 1) * times + 1;
    if (input.action == Action::Velocity || input.action == Action::Impulse) input.value = input.value * rate;
  }
  return world;
}

class Experiment {
 public:
  Experiment(const Property& property, Engine& engine, const Greeting& greeting)
      : property_(property), engine_(engine), greeting_(greeting) {}

  std::string try_substeps(const Scenario& world) const {
    int failed_with = 0;
    for (const int substeps : {2, 3, 4, 6, 8, 16, 32, 64}) {
      const std::optional<bool> result = holds(slowed(world, substeps));
      if (!result) break;
      if (*result)
        return fmt::format("At 1/{0} of the speed this world holds, so {0} substeps would mend this one case.",
                           substeps);
      failed_with = substeps;
    }
    if (failed_with == 0) return "";
    return fmt::format("At 1/{} of the speed this world still fails, so a few substeps will not mend it.", failed_with);
  }

  std::string try_without_frames(const Scenario& world) const {
    const std::optional<bool> result = holds(in_plain_ticks(world));
    if (!result) return "";
    return *result ? "Stepped tick by tick, with no frames, this world holds, so look in the loop."
                   : "Stepped tick by tick, with no frames, this world fails too, so look in the step.";
  }

  // A fault in removing the dead breaks many properties, and their own advice would not name it.
  std::string try_without_kills(Scenario world) const {
    if (std::erase_if(world.inputs, [](const Input& input) { return input.action == Action::Kill; }) == 0) return "";
    if (holds(world) != true) return "";
    return "Without its kill this world holds, so first see whether removing a body disturbs the others.";
  }

 private:
  // Nothing if the engine cannot be sent it, or it is no test of the property. But a body that a wall stops at once has
  // not moved, which `no-tunneling` does not count as a test.
  std::optional<bool> holds(const Scenario& world) const {
    if (!is_fair_case(world, greeting_)) return std::nullopt;
    const Evaluation tried = evaluate(property_, engine_, greeting_, world);
    if (!tried.judgement.exercised && property_.name() != "no-tunneling") return std::nullopt;
    return !tried.failed();
  }

  const Property& property_;
  Engine& engine_;
  const Greeting& greeting_;
};

}  // namespace

std::string test_the_cause(const Property& property, Engine& engine, const Greeting& greeting, const Finding& finding) {
  const Scenario& world = finding.scenarios.front();
  if (finding.advice.empty() || finding.tries > 1 || is_engine_fault(finding.violation.kind)) return "";
  if (!world.rewinds.empty() || static_cast<double>(count_bodies(world)) * last_tick(world) > most_body_ticks)
    return "";
  const Experiment experiment(property, engine, greeting);
  try {
    if (property.name() != "no-dead-updates" && !world.frames_ms) {
      if (std::string shown = experiment.try_without_kills(world); !shown.empty()) return shown;
    }
    if (world.frames_ms) return property.name() == "frame-independence" ? "" : experiment.try_without_frames(world);
    return property.name() == "no-tunneling" ? experiment.try_substeps(world) : "";
  } catch (const EngineUnusable&) {
    return "";  // the finding stands, though the engine gave out afterwards
  }
}

}  // namespace tickcheck
