#include "campaign/campaign_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "model/names.hpp"
#include "report/pages/finding_page.hpp"
#include "report/pages/sheet.hpp"
#include "report/terminal.hpp"

namespace tickcheck {
namespace {

void campaign_totals(Html& html, const CampaignResult& result) {
  const auto total = [&](std::int64_t count, std::string_view what) {
    html.open("div", {{"class", "panel total"}}).element("b", std::to_string(count)).text(what).close();
  };
  html.open("div", {{"class", "row"}});
  for (const FindingStatus status : {FindingStatus::New, FindingStatus::Known, FindingStatus::Fixed}) {
    total(std::ranges::count(result.findings, status, &CampaignFinding::status), status_name(status));
  }
  FuzzCounts all;
  for (const FuzzCounts& target : result.targets) all.add(target);
  total(all.cases, "cases tried");
  html.close();
}

// A finding with no world has no page, and its own file is then the one to open.
std::string file_to_open(const CampaignFinding& each) {
  if (!each.saved) return "";
  std::error_code missing;
  return std::filesystem::exists(page_path_of(each.path), missing) ? page_path_of(each.path) : each.path;
}

void finding_row(Html& html, const CampaignFinding& each, const std::string& page_path) {
  const Finding& finding = each.found.finding;
  html.open("tr").open("td");
  html.element("span", status_name(each.status), {{"class", each.fails() ? "badge fail" : "badge pass"}})
      .close()
      .open("th");
  link_or_text(html, finding.property, page_path, file_to_open(each));
  html.close().open("td", {{"class", "message"}}).prose(finding.violation.message);
  html.open("small").element("code", each.saved ? each.replay_command : "It could not be saved.");
  html.close().close().close();
}

void findings_section(Html& html, const CampaignResult& result, const std::string& page_path) {
  html.open("section").element("h2", "Findings");
  begin_table(html, {{"status"}, {"finding"}, {"what went wrong, and how to replay it"}});
  for (const CampaignFinding& each : result.findings) finding_row(html, each, page_path);
  end_table(html);
  html.close();
}

void verdicts_section(Html& html, const CampaignResult& result) {
  html.open("section").element("h2", "Verdicts");
  begin_table(html, {{"property or target"}, {"verdict"}, {"cases", Align::Right}, {"exercised", Align::Right}, {""}});
  for (const PropertyReport& property : as_report(result).properties) {
    const CheckResult& row = property.result;
    const std::string_view verdict = name_of(row.verdict);
    html.open("tr").element("th", row.property).open("td");
    html.element("span", verdict, {{"class", fmt::format("badge {}", verdict)}}).close();
    for (const std::int64_t count : {row.cases, row.exercised}) number_cell(html, std::to_string(count));
    html.element("td", row.verdict == Verdict::Fail ? "" : row.message, {{"class", "message faint"}}).close();
  }
  end_table(html);
  html.close();
}

void targets_section(Html& html, const CampaignResult& result) {
  html.open("section").element("h2", "Reach");
  begin_table(html, {{"target"}, {"cases", Align::Right}, {"edges", Align::Right}, {"corpus", Align::Right}});
  for (const FuzzCounts& target : result.targets) {
    html.open("tr").element("th", target.name);
    for (const std::int64_t count : {target.cases, target.edges, target.corpus})
      number_cell(html, std::to_string(count));
    html.close();
  }
  end_table(html);
  html.close();
}

}  // namespace

std::string campaign_page(const CampaignResult& result, const std::string& page_path) {
  Html html = begin_sheet(
      "Fuzzing " + describe_engine(result.engine, result.options),
      fmt::format("{} {:.0f} s from seed {}. The canary was {}found.", result.interrupted ? "Stopped after" : "Ran for",
                  result.seconds, result.seed, result.canary_found ? "" : "not "));
  if (!result.problem.empty()) html.element("p", "No conclusion: " + result.problem, {{"class", "panel notice"}});
  if (!result.corpus_problem.empty())
    html.element("p", "Warning: " + result.corpus_problem, {{"class", "panel notice"}});
  campaign_totals(html, result);
  if (!result.findings.empty()) findings_section(html, result, page_path);
  verdicts_section(html, result);
  targets_section(html, result);
  return html.finish();
}

}  // namespace tickcheck
