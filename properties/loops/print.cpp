#include "loops/print.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/json_writer.hpp"
#include "report/table.hpp"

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
  Table table({{"policy"},
               {"drift ms", Align::Right},
               {"most steps", Align::Right},
               {"dropped ms", Align::Right},
               {"judder ms", Align::Right},
               {"jump px"}});
  for (const PolicyOutcome& outcome : policies) {
    table.add_row({outcome.policy, tenths(outcome.drift_ms), std::to_string(outcome.most_steps),
                   tenths(outcome.dropped_ms), tenths(outcome.judder_ms), jump_text(outcome.jump)});
  }
  return table.text() + fmt::format(
                            "\ndrift   game time less real time, at the end\n"
                            "judder  how far a frame's motion is from its length (root mean square)\n"
                            "jump    the peak of a jump at {} px/s under {} px/s^2; {} px with endlessly small steps\n",
                            jump_speed, jump_gravity, jump_speed * jump_speed / (2 * jump_gravity));
}

std::string spiral_text(const std::string& label, const Spiral& spiral) {
  const std::string end = spiral.froze ? fmt::format("freezes in frame {}", spiral.frames_ms.size())
                                       : fmt::format("runs at {:.0f}% speed", spiral.game_speed * 100);
  return fmt::format("  {:<19} {}: longest frame {} ms, most steps {}\n", label, end, tenths(spiral.longest_frame_ms),
                     spiral.most_steps);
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

std::string loops_text(const LoopComparison& comparison) {
  const LoopTrial& trial = comparison.trial;
  const std::string table = fmt::format("{} frame{}, ticks at {} Hz, a cap of {} ms\n\n{}\n", trial.frames_ms.size(),
                                        trial.frames_ms.size() == 1 ? "" : "s", trial.tick_hz, trial.max_frame_ms,
                                        policies_text(comparison.policies));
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
