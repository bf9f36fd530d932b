#include "campaign/result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/terminal.hpp"
#include "support/escape.hpp"
#include "support/table.hpp"

namespace tickcheck {
namespace {

std::string headline(const CampaignFinding& each, const CampaignResult& result) {
  const Finding& finding = each.found.finding;
  std::string text =
      fmt::format("[{}{}] {}: {}\n", status_name(each.status), is_expected(each, result) ? ", as expected" : "",
                  printable_lines(finding.property), printable_lines(finding.violation.message));
  if (each.fails()) text += describe_advice(finding, "  ");
  if (!each.saved) return text + "  It could not be saved. Here it is:\n" + format_fuzz_finding(each.found);
  return text + fmt::format("  Replay it: {}\n", each.replay_command);
}

std::string describe_targets(const CampaignResult& result) {
  Table table({{"target"},
               {"cases", Align::Right},
               {"exercised", Align::Right},
               {"a second", Align::Right},
               {"edges", Align::Right},
               {"corpus", Align::Right},
               {"nothing new for", Align::Right}});
  SearchDepth all;
  for (const FuzzCounts& target : result.targets) {
    table.add_row({target.name, std::to_string(target.cases), std::to_string(target.exercised),
                   fmt::format("{:.0f}", static_cast<double>(target.cases) / std::max(target.seconds, 1e-3)),
                   result.engine_has_coverage ? std::to_string(target.edges) : "-", std::to_string(target.corpus),
                   rough_time(target.depth.quiet_s)});
    all.sanitized += target.depth.sanitized;
    all.unsanitized += target.depth.unsanitized;
  }
  return table.text() + (result.targets.empty() ? "" : describe_reach(result.targets.front().depth)) +
         describe_sanitizing(all);
}

std::string describe_course(const CampaignResult& result) {
  const auto count = [&](FindingStatus status) {
    return std::ranges::count(result.findings, status, &CampaignFinding::status);
  };
  std::string text = fmt::format("{} {:.0f} s ", result.interrupted ? "Stopped after" : "Ran for", result.seconds);
  if (result.shards + result.lost_shards > 0) {
    text += fmt::format("in {} shards, and {} more were lost", result.shards, result.lost_shards);
  } else {
    text += fmt::format("with {} job{}", result.jobs, result.jobs == 1 ? "" : "s");
  }
  text += fmt::format(". The canary was {}found. Findings: {} new, {} known, {} fixed.\n",
                      result.canary_found ? "" : "not ", count(FindingStatus::New), count(FindingStatus::Known),
                      count(FindingStatus::Fixed));
  if (!result.engine_has_coverage)
    text += "The engine reports no coverage, so the search was guided by what its traces show.\n";
  if (!result.corpus_problem.empty()) text += fmt::format("Warning: {}\n", printable_lines(result.corpus_problem));
  if (!result.problem.empty()) text += fmt::format("No conclusion: {}\n", printable_lines(result.problem));
  return text;
}

}  // namespace

void FuzzCounts::add(const FuzzCounts& more) {
  cases += more.cases;
  exercised += more.exercised;
  failed += more.failed;
  replayed += more.replayed;
  seconds += more.seconds;
  edges = std::max(edges, more.edges);
  depth.add(more.depth);
}

std::string_view status_name(FindingStatus status) {
  constexpr std::string_view names[] = {"new", "known", "fixed", "standing", "unrepeated"};
  return names[static_cast<int>(status)];
}

std::string describe_campaign(const CampaignResult& result) {
  std::string text;
  for (const CampaignFinding& each : result.findings) text += headline(each, result) + "\n";
  text += describe_flags_to_accept(as_report(result, Rows::Properties));
  return text + describe_targets(result) + "\n" + describe_verdicts(as_report(result)) + describe_course(result);
}

}  // namespace tickcheck
