#include "app/play/play_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <utility>

#include "checks/play/properties.hpp"
#include "report/pages/play_pages.hpp"
#include "runner/results.hpp"
#include "support/escape.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"

namespace tickcheck {
namespace {

std::string describe_recipe(const play::PlayFinding& finding) {
  const play::Play& first = finding.play();
  std::string recipe = play::recipe_of(first.hold, finding.game.buttons);
  if (first.frames_ms.empty()) return recipe;
  if (!finding.game.has_variable_clock()) return recipe + ", under the finding's frame times";
  return fmt::format("{}, at {:.0f} frames a second", recipe, 1000 / first.frames_ms[0]);
}

// What happened stands alone on the first line, and any log of the game comes last.
std::string describe_play_fault(const play::PlayFinding& finding) {
  const play::Fault& fault = finding.fault;
  const std::string& message = fault.violation.message;
  const std::size_t line_end = std::min(message.find('\n'), message.size());
  const char* unfinished = "\nThere was no time to shrink it fully. The next run with this --out goes on with that.";
  return fmt::format("{}\nIn level {}, at ({:.6g}, {:.6g}), in tick {}.\nTo see it: {}.{}{}",
                     message.substr(0, line_end), in_quotes(finding.play().level), fault.where.x, fault.where.y,
                     fault.violation.tick, describe_recipe(finding), finding.shrunk ? "" : unfinished,
                     message.substr(line_end));
}

std::string why_not_exercised(const play::PlayProperty& property, const play::SearchResult& result) {
  if (result.totals.cells == 0) return "no play had a tick with the player, body 1, in control and within the bounds";
  if (&property == &play::no_tunneling) return "no body moved near a solid";
  return &property == &play::frame_independence ? "the player moved in no play with frame times"
                                                : "the player never moved";
}

void complete_property(PropertyReport& report, const play::PlayProperty& property, const play::PropertyTally& tally,
                       const play::SearchResult& result, const GameChoice& game, const Context& context) {
  CheckResult& row = report.result;
  row.message = play::why_skipped(property, result.game);
  if (!row.message.empty()) {
    row.verdict = Verdict::Skipped;
    return;
  }
  row.cases = tally.plays;
  row.exercised = tally.exercised;
  row.seconds = result.totals.seconds;
  row.verdict = tally.exercised > 0 && result.gave_out.empty() ? Verdict::Pass : Verdict::Inconclusive;
  if (row.verdict != Verdict::Pass)
    row.message = result.gave_out.empty() ? why_not_exercised(property, result) : result.gave_out;
  for (const play::Found& found : result.findings) {
    if (found.finding.property != property.name) continue;
    add_play_failure(report, found.finding, found.plays, files_of(found, game, context));
  }
  for (const Violation& violation : tally.unrepeated) {
    const auto is_alike = [&](const FailedKind& each) { return each.finding.violation.kind == violation.kind; };
    if (std::ranges::any_of(row.kinds, is_alike)) continue;
    add_doubt(row, {violation.kind, "once, but not when the play was run again, " + violation.message});
  }
}

bool leads_through_a_solid(const play::PlayFinding& finding) {
  return !play::no_tunneling.judge(finding.runs, finding.game).faults.empty();
}

PropertyReport report_of_goal(const std::string& goal, const play::SearchResult& result, const GameChoice& game,
                              const Context& context) {
  PropertyReport report{{.property = goal_row(goal), .cases = result.totals.plays, .seconds = result.totals.seconds}};
  CheckResult& row = report.result;
  std::vector<std::string> ways;
  std::vector<std::string> others;
  for (const play::Found& found : result.goals) {
    const play::PlayFinding& finding = found.finding;
    if (finding.fault.subject != goal) {
      others.push_back(in_quotes(finding.fault.subject));
      continue;
    }
    row.exercised += found.plays;
    ways.push_back(describe_way_to_goal(finding));
    const SavedFinding saved = files_of(found, game, context);
    if (!saved.page_path.empty()) ways.back() += "\nWatch it:  " + saved.page_path;
    if (saved.path.empty()) continue;
    ways.back() += "\nReplay it: " + saved.replay_command;
    report.saved.push_back(saved);
  }
  row.verdict = ways.empty() ? Verdict::Inconclusive : Verdict::Pass;
  row.message = !ways.empty()    ? listed(ways, "\n")
                : others.empty() ? "no play reached it"
                                 : "no play reached it; they reached " + listed(others);
  return report;
}

}  // namespace

void add_play_failure(PropertyReport& property, const play::PlayFinding& finding, std::int64_t plays,
                      SavedFinding saved) {
  Violation violation = finding.fault.violation;
  violation.message = describe_play_fault(finding);
  property.result.failed += plays;
  add_failure(property.result, {{.property = finding.property, .violation = std::move(violation)}, plays});
  property.saved.push_back(std::move(saved));
}

SavedFinding files_of(const play::Found& found, const GameChoice& game, const Context& context) {
  if (found.path.empty()) return {};
  SavedFinding saved{found.path, game.replay_command(found.path, context)};
  try {
    saved.page_path = save_play_finding_page(found.finding, found.path);
  } catch (const InputError& error) {
    context.warn(fmt::format("the finding's page is not saved: {}", error.what()));
  }
  return saved;
}

void complete_report(Report& report, const play::SearchSettings& settings, const play::SearchResult& result,
                     const GameChoice& game, const Context& context) {
  for (std::size_t i = 0; i < settings.properties.size(); ++i) {
    complete_property(report.properties[i], *settings.properties[i], result.tallies[i], result, game, context);
  }
  for (const std::string& goal : settings.goals)
    report.properties.push_back(report_of_goal(goal, result, game, context));
  report.engine_gave_out = !result.gave_out.empty();
}

std::string goal_row(const std::string& goal) { return fmt::format("{}:{}", play::goal_property, goal); }

std::string describe_way_to_goal(const play::PlayFinding& finding) {
  return fmt::format("reached in tick {} of level {}{}\nTo get there: {}.", finding.fault.violation.tick,
                     in_quotes(finding.play().level), leads_through_a_solid(finding) ? ", but through a solid" : "",
                     describe_recipe(finding));
}

void print_play_findings(const Report& report, const ReportOutput& output, const Context& context) {
  for (const PropertyReport& property : report.properties) {
    const CheckResult& result = property.result;
    output.print_property(report, {{.property = result.property, .doubts = result.doubts}}, context);
    for (std::size_t i = 0; i < result.kinds.size(); ++i) {
      PropertyReport one{{.property = result.property}, property.asked_for, property.known, {property.saved_at(i)}};
      add_failure(one.result, result.kinds[i]);
      output.print_property(report, one, context);
    }
    if (!output.is_json() && result.verdict == Verdict::Pass && !result.message.empty()) {
      context.out << printable_lines(result.property + " is " + result.message) << "\n\n";
    }
  }
}

}  // namespace tickcheck
