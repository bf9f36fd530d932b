#include "app/loops/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tickcheck {
namespace {

const PolicyOutcome& outcome_named(const LoopComparison& comparison, std::string_view policy) {
  return comparison.policies.at(std::ranges::find(comparison.policies, policy, &PolicyOutcome::policy) -
                                comparison.policies.begin());
}

double game_speed_percent(const PolicyOutcome& outcome) {
  return outcome.real_ms > 0 ? 100 * (outcome.real_ms + outcome.drift_ms) / outcome.real_ms : 100;
}

std::string price_of_variable_step(const LoopComparison& comparison) {
  const std::optional<JumpHeights>& jump = outcome_named(comparison, "variable-step").jump;
  if (!jump) return "its results depend on the frame times";
  return fmt::format("its results depend on the frame times: a jump of {:.0f} px peaks at {:.1f} to {:.1f} px here",
                     jump_speed * jump_speed / (2 * jump_gravity), jump->lowest, jump->highest);
}

}  // namespace

// Of the policies with a fixed step, only the accumulator both keeps time and bounds its steps. So the question is
// whether a fixed step is affordable at all.
std::string loop_verdict(const LoopComparison& comparison) {
  const LoopTrial& trial = comparison.trial;
  const PolicyOutcome& accumulator = outcome_named(comparison, "accumulator");
  const double tick_ms = 1000 / trial.tick_hz;
  if (trial.step_cost_ms >= tick_ms) {
    return fmt::format(
        "No fixed step of {:.4g} Hz suits this: a step costs {:.4g} ms and simulates only {:.4g} ms, so the "
        "accumulator "
        "can never catch up, and runs at {:.0f}% speed. Make the step cheaper, or tick at under {:.4g} Hz, and then "
        "use the "
        "accumulator. Until then only variable-step keeps time, and {}.",
        trial.tick_hz, trial.step_cost_ms, tick_ms, game_speed_percent(accumulator), 1000 / trial.step_cost_ms,
        price_of_variable_step(comparison));
  }
  const std::string time =
      accumulator.dropped_ms < 0.05
          ? "it keeps time"
          : fmt::format("it loses only the {:.0f} ms by which frames ran over the cap, and runs at {:.0f}% speed",
                        accumulator.dropped_ms, game_speed_percent(accumulator));
  return fmt::format(
      "The accumulator suits this capture: every tick is the same, no frame runs more than {} of them, and {}. A "
      "variable "
      "step keeps time too, but {}.",
      accumulator.most_steps, time, price_of_variable_step(comparison));
}

}  // namespace tickcheck
