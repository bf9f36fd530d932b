#include "report/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/scenario_json.hpp"
#include "model/names.hpp"
#include "support/escape.hpp"
#include "support/table.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_shown_lines = 40;
constexpr std::size_t most_shown_comparisons = 2;

std::string indented_world(const Scenario& scenario) {
  std::string text = format_scenario(scenario);
  std::size_t end = 0;
  for (std::size_t line = 0; line < most_shown_lines && end < text.size(); ++line) end = text.find('\n', end) + 1;
  if (end < text.size()) text = text.substr(0, end) + "... (the finding has the rest)";
  return fmt::format("    {}\n", printable_lines(text, "    "));
}

// Empty unless `other` has the same bodies in another order, and differs in nothing else.
std::string as_reordering(Scenario world, const Scenario& other) {
  if (other.bodies.size() > most_shown_lines || !std::ranges::is_permutation(world.bodies, other.bodies)) return "";
  world.bodies = other.bodies;
  if (world != other) return "";
  std::vector<BodyId> ids(other.bodies.size());
  std::ranges::transform(other.bodies, ids.begin(), &Body::id);
  return fmt::format("with the bodies in the order {}", fmt::join(ids, ", "));
}

// Likewise, for other frame times.
std::string as_retiming(Scenario world, const Scenario& other) {
  world.ticks = other.ticks;
  world.frames_ms = other.frames_ms;
  if (world != other) return "";
  if (!other.frames_ms) return fmt::format("with \"ticks\": {}", other.ticks);
  if (other.frames_ms->size() > most_shown_lines) return fmt::format("under {} other frames", other.frames_ms->size());
  return fmt::format("with \"frames_ms\": [{}]", fmt::join(*other.frames_ms, ", "));
}

std::string describe_comparison(const Scenario& world, const Scenario& other) {
  std::string change = world == other ? "run again" : as_reordering(world, other);
  if (change.empty()) change = as_retiming(world, other);
  if (change.empty()) return "  Compared with:\n" + indented_world(other);
  return fmt::format("  Compared with the same world, {}\n", change);
}

std::string describe_worlds(const std::vector<Scenario>& scenarios) {
  if (scenarios.empty()) return "";
  std::string text = "  In this world:\n" + indented_world(scenarios[0]);
  const std::size_t shown = std::min(scenarios.size(), most_shown_comparisons + 1);
  for (std::size_t i = 1; i < shown; ++i) text += describe_comparison(scenarios[0], scenarios[i]);
  if (shown < scenarios.size()) text += fmt::format("  The finding has {} more.\n", scenarios.size() - shown);
  return text;
}

std::string verdict_note(const PropertyReport& property) {
  if (property.result.verdict == Verdict::Fail) return property.expected_to_fail ? "as expected" : "";
  const std::string note = explain(property);
  return note.substr(0, note.find('\n'));
}

std::string verdict_totals(const Report& report) {
  std::vector<std::string> parts;
  const auto count = [&](Verdict verdict, bool expected_to_fail, std::string_view label) {
    const auto total = std::ranges::count_if(report.properties, [&](const PropertyReport& property) {
      const bool judged = verdict == Verdict::Pass || verdict == Verdict::Fail;
      return property.result.verdict == verdict && (!judged || property.expected_to_fail == expected_to_fail);
    });
    if (total > 0) parts.push_back(fmt::format("{} {}", total, label));
  };
  count(Verdict::Pass, false, "passed");
  count(Verdict::Fail, false, "failed");
  count(Verdict::Fail, true, "failed as expected");
  count(Verdict::Pass, true, "passed against --expect-fail");
  count(Verdict::Inconclusive, false, "inconclusive");
  count(Verdict::Skipped, false, "skipped");
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string describe_engine(const std::string& name, const Options& options) {
  std::vector<std::string> settings;
  for (const auto& [key, value] : options) settings.push_back(fmt::format("{}={}", key, value));
  return printable(settings.empty() ? name : fmt::format("{} ({})", name, fmt::join(settings, ", ")));
}

std::string describe_failure(const Report& report, const PropertyReport& property) {
  const CheckResult& result = property.result;
  std::string text = fmt::format("{} fails on {}{}: {}\n", printable(result.property), printable(report.engine),
                                 property.expected_to_fail ? ", as expected" : "", printable_lines(result.message));
  if (result.finding && !property.expected_to_fail) text += describe_worlds(result.finding->scenarios);
  if (!property.page_path.empty()) text += fmt::format("  Watch it:  {}\n", printable(property.page_path));
  if (!property.replay_command.empty()) text += fmt::format("  Replay it: {}\n", property.replay_command);
  return text;
}

std::string describe_verdicts(const Report& report) {
  Table table({{"property"},
               {"verdict"},
               {"cases", Align::Right},
               {"exercised", Align::Right},
               {"seconds", Align::Right},
               {""}});
  for (const PropertyReport& property : report.properties) {
    const CheckResult& result = property.result;
    table.add_row({result.property, std::string(name_of(result.verdict)), std::to_string(result.cases),
                   std::to_string(result.exercised), fmt::format("{:.2f}", result.seconds), verdict_note(property)});
  }
  return fmt::format("{}\n{}, seed {}: {}{}\n", table.text(), describe_engine(report.engine, report.options),
                     report.seed, verdict_totals(report),
                     exit_status(report) == ExitStatus::NoConclusion ? "; no conclusion" : "");
}

}  // namespace tickcheck
