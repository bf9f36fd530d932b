#include <fmt/core.h>

#include <algorithm>

#include "report/report.hpp"
#include "report/terminal.hpp"
#include "support/escape.hpp"

namespace tickcheck {
namespace {

// A CI page must be red exactly when the exit status is, so this follows the status and not the verdict.
// Empty for a pass.
std::string_view junit_element(const Report& report, const PropertyReport& property) {
  const ExitStatus status = exit_status(property);
  if (status == ExitStatus::Violated) return "failure";
  if (status == ExitStatus::NoConclusion) return "error";
  if (property.result.verdict == Verdict::Pass) return "";
  const auto judged = [](const PropertyReport& other) { return other.result.verdict != Verdict::Skipped; };
  return std::ranges::any_of(report.properties, judged) ? "skipped" : "error";
}

std::string junit_case(const Report& report, const PropertyReport& property) {
  const CheckResult& result = property.result;
  const std::string opening = fmt::format(R"(    <testcase classname="tickcheck.{}" name="{}" time="{:.3f}")",
                                          escape_xml(report.engine), escape_xml(result.property), result.seconds);
  const std::string_view element = junit_element(report, property);
  if (element.empty()) return opening + "/>\n";
  const bool failed = result.verdict == Verdict::Fail;
  const std::string message = (failed && property.expected_to_fail ? "known fault: " : "") + explain(property);
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", opening, element,
                     escape_xml(message), failed ? escape_xml(describe_failure(report, property)) : "");
}

std::string junit_totals(const Report& report) {
  const auto count = [&](std::string_view element) {
    return std::ranges::count(report.properties, element,
                              [&](const auto& each) { return junit_element(report, each); });
  };
  double seconds = 0;
  for (const PropertyReport& property : report.properties) seconds += property.result.seconds;
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")", report.properties.size(),
                     count("failure"), count("error"), count("skipped"), seconds);
}

std::string junit_setting(std::string_view name, std::string_view value) {
  return fmt::format("      <property name=\"{}\" value=\"{}\"/>\n", escape_xml(name), escape_xml(value));
}

}  // namespace

std::string format_report_junit(const Report& report) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"tickcheck\">\n";
  xml += fmt::format("  <testsuite name=\"{}\" {}>\n", escape_xml(report.engine), junit_totals(report));
  xml += "    <properties>\n" + junit_setting("seed", std::to_string(report.seed));
  for (const auto& [name, value] : report.options) xml += junit_setting("option." + name, value);
  xml += "    </properties>\n";
  for (const PropertyReport& property : report.properties) xml += junit_case(report, property);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace tickcheck
