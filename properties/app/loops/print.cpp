#include "app/loops/print.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/loops/verdict.hpp"
#include "support/json_writer.hpp"
#include "support/table.hpp"

namespace tickcheck {
namespace {

// To a tenth, and never "-0.0".
std::string tenths(double value) { return fmt::format("{:.1f}", std::abs(value) < 0.05 ? 0 : value); }

std::string jump_text(const std::optional<JumpHeights>& jump) {
  if (!jump) return "-";
  const std::string lowest = tenths(jump->lowest);
  const std::string highest = tenths(jump->highest);
  return lowest == highest ? lowest : lowest + " to " + highest;
}

std::string policies_text(const std::vector<PolicyOutcome>& policies) {
  std::vector<Column> columns{{"policy"}};
  for (const std::string_view heading : policy_figure_headings) columns.push_back({std::string(heading), Align::Right});
  columns.back().align = Align::Left;
  Table table(columns);
  for (const PolicyOutcome& outcome : policies) {
    std::vector<std::string> cells{outcome.policy};
    for (std::string& number : policy_figures(outcome)) cells.push_back(std::move(number));
    table.add_row(std::move(cells));
  }
  std::string text = table.text() + '\n';
  for (const auto& [term, meaning] : policy_terms()) text += fmt::format("{:<7} {}\n", term, meaning);
  return text;
}

std::string spiral_text(const std::string& label, const Spiral& spiral) {
  return fmt::format("  {:<19} {}\n", label, describe_spiral(spiral));
}

void write_policy(JsonWriter& json, const PolicyOutcome& outcome) {
  json.begin_object().member("name", outcome.policy);
  json.member("steps", outcome.steps).member("most_steps", outcome.most_steps);
  json.member("real_ms", outcome.real_ms).member("drift_ms", outcome.drift_ms);
  json.member("dropped_ms", outcome.dropped_ms).member("judder_ms", outcome.judder_ms);
  if (outcome.jump) json.key("jump_height").numbers({outcome.jump->lowest, outcome.jump->highest});
  json.end();
}

void write_spiral(JsonWriter& json, const Spiral& spiral) {
  json.begin_object().member("froze", spiral.froze).member("most_steps", spiral.most_steps);
  json.member("longest_frame_ms", spiral.longest_frame_ms).member("game_speed", spiral.game_speed);
  json.list("frames_ms", spiral.frames_ms).end();
}

}  // namespace

std::array<std::string, 5> policy_figures(const PolicyOutcome& outcome) {
  return {tenths(outcome.drift_ms), std::to_string(outcome.most_steps), tenths(outcome.dropped_ms),
          tenths(outcome.judder_ms), jump_text(outcome.jump)};
}

std::vector<std::pair<std::string, std::string>> policy_terms() {
  return {{"drift", "game time less real time, at the end"},
          {"judder", "how far a frame's motion is from its length (root mean square)"},
          {"jump", fmt::format("the peak of a jump at {} px/s under {} px/s^2; {} px with endlessly small steps",
                               jump_speed, jump_gravity, jump_speed * jump_speed / (2 * jump_gravity))}};
}

std::string describe_trial(const LoopTrial& trial) {
  return fmt::format("{} frame{}, ticks at {} Hz, a cap of {} ms", trial.frames_ms.size(),
                     trial.frames_ms.size() == 1 ? "" : "s", trial.tick_hz, trial.max_frame_ms);
}

std::string describe_spiral(const Spiral& spiral) {
  const std::string end = spiral.froze ? fmt::format("freezes in frame {}", spiral.frames_ms.size())
                                       : fmt::format("runs at {:.0f}% speed", spiral.game_speed * 100);
  return fmt::format("{}: longest frame {} ms, most steps {}", end, tenths(spiral.longest_frame_ms), spiral.most_steps);
}

std::string loops_text(const LoopComparison& comparison) {
  const LoopTrial& trial = comparison.trial;
  const std::string table =
      fmt::format("{}{}\n\n{}\n{}\n\n", describe_trial(trial),
                  trial.step_cost_ms > 0 ? fmt::format(", and steps that cost {} ms", trial.step_cost_ms) : "",
                  policies_text(comparison.policies), loop_verdict(comparison));
  if (!comparison.spirals) return table + "Steps cost no time here. Give --step-cost MS to see the spiral of death.\n";
  return table + fmt::format("The accumulator, when a step costs {} ms:\n", trial.step_cost_ms) +
         spiral_text("with the cap", comparison.spirals->capped) +
         spiral_text("without it", comparison.spirals->uncapped);
}

std::string loops_json(const LoopComparison& comparison) {
  const LoopTrial& trial = comparison.trial;
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", 1).member("frames", trial.frames_ms.size());
  json.member("tick_hz", trial.tick_hz).member("max_frame_ms", trial.max_frame_ms);
  json.member("step_cost_ms", trial.step_cost_ms).key("policies").begin_array(JsonLayout::Lines);
  for (const PolicyOutcome& outcome : comparison.policies) write_policy(json, outcome);
  json.end();
  if (comparison.spirals) {
    json.key("spiral").begin_object(JsonLayout::Lines);
    write_spiral(json.key("capped"), comparison.spirals->capped);
    write_spiral(json.key("uncapped"), comparison.spirals->uncapped);
    json.end();
  }
  return json.end().finish();
}

}  // namespace tickcheck
