#include "campaign/result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/inputs.hpp"
#include "report/terminal.hpp"
#include "runner/results.hpp"
#include "support/escape.hpp"
#include "support/table.hpp"

namespace tickcheck {
namespace {

std::string headline(const CampaignFinding& each) {
  const Finding& finding = each.found.finding;
  std::string text = fmt::format("[{}] {}: {}\n", status_name(each.status), printable_lines(finding.property),
                                 printable_lines(finding.violation.message));
  if (!each.saved) return text + "  It could not be saved. Here it is:\n" + format_fuzz_finding(each.found);
  return text + fmt::format("  Replay it: {}\n", each.replay_command);
}

PropertyReport row_of(const FuzzCounts& counts, const CampaignResult& result) {
  PropertyReport row{.result = {.property = counts.name,
                                .cases = counts.cases,
                                .exercised = counts.exercised,
                                .failed = counts.failed,
                                .seconds = counts.seconds}};
  for (const CampaignFinding& each : result.findings) {
    if (each.found.finding.property != counts.name || each.status == FindingStatus::Fixed) continue;
    add_failure(row.result, {each.found.finding, 1});
    row.saved.push_back({each.saved ? each.path : "", each.replay_command});
  }
  if (row.result.verdict == Verdict::Fail) return row;
  if (!result.problem.empty()) {
    row.result.message = result.problem;
  } else if (counts.failed > 0) {
    // An engine that gives out does so under every property, and that is one finding.
    row.result.message = "its failed cases are filed under another row";
  } else if (counts.exercised == 0) {
    row.result.message = "no case exercised it";
  } else {
    row.result.verdict = Verdict::Pass;
  }
  return row;
}

std::string describe_targets(const CampaignResult& result) {
  Table table({{"target"},
               {"cases", Align::Right},
               {"exercised", Align::Right},
               {"a second", Align::Right},
               {"edges", Align::Right},
               {"corpus", Align::Right}});
  for (const FuzzCounts& target : result.targets) {
    table.add_row({target.name, std::to_string(target.cases), std::to_string(target.exercised),
                   fmt::format("{:.0f}", static_cast<double>(target.cases) / std::max(target.seconds, 1e-3)),
                   std::to_string(target.edges), std::to_string(target.corpus)});
  }
  return table.text();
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
  if (!result.problem.empty()) text += fmt::format("No conclusion: {}\n", printable_lines(result.problem));
  return text;
}

}  // namespace

void FuzzCounts::add(const FuzzCounts& more) {
  cases += more.cases;
  exercised += more.exercised;
  failed += more.failed;
  seconds += more.seconds;
  edges = std::max(edges, more.edges);
}

std::string_view status_name(FindingStatus status) {
  constexpr std::string_view names[] = {"new", "known", "fixed"};
  return names[static_cast<int>(status)];
}

Report as_report(const CampaignResult& result) {
  Report report{.engine = result.engine,
                .options = result.options,
                .seed = result.seed,
                .engine_gave_out = !result.problem.empty()};
  for (const FuzzCounts& property : result.properties) report.properties.push_back(row_of(property, result));
  report.properties.insert(report.properties.end(), result.skipped.begin(), result.skipped.end());
  for (const FuzzCounts& target : result.targets) {
    PropertyReport row = row_of(target, result);
    if (target.name != worlds_target || row.result.verdict == Verdict::Fail)
      report.properties.push_back(std::move(row));
  }
  return report;
}

std::string describe_campaign(const CampaignResult& result) {
  std::string text;
  for (const CampaignFinding& each : result.findings) text += headline(each) + "\n";
  return text + describe_targets(result) + "\n" + describe_verdicts(as_report(result)) + describe_course(result);
}

}  // namespace tickcheck
