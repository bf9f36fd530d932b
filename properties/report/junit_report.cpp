#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "report/report.hpp"
#include "report/terminal.hpp"
#include "support/escape.hpp"

namespace tickcheck {
namespace {

// The element that marks a test case, or none for a pass. A CI page must be red exactly when the exit status is, so
// this follows the status and not the verdict.
std::string_view junit_element(const Report& report, const PropertyReport& property) {
  const ExitStatus status = exit_status(property);
  if (status == ExitStatus::Violated) return "failure";
  if (status == ExitStatus::NoConclusion) return "error";
  if (property.result.verdict == Verdict::Pass) return "";
  const auto judged = [](const PropertyReport& other) { return other.result.verdict != Verdict::Skipped; };
  return std::ranges::any_of(report.properties, judged) ? "skipped" : "error";
}

// pugixml escapes the markup, but would pass on the characters that XML cannot hold at all.
void set_attribute(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = fit_for_xml(text).c_str();
}

void add_junit_case(pugi::xml_node suite, const Report& report, const PropertyReport& property) {
  const CheckResult& result = property.result;
  pugi::xml_node test = suite.append_child("testcase");
  set_attribute(test, "classname", "tickcheck." + report.engine);
  set_attribute(test, "name", result.property);
  set_attribute(test, "time", fmt::format("{:.3f}", result.seconds));
  const std::string element(junit_element(report, property));
  if (element.empty()) return;
  const bool failed = result.verdict == Verdict::Fail;
  pugi::xml_node mark = test.append_child(element.c_str());
  set_attribute(mark, "message", (failed && element == "skipped" ? "known fault: " : "") + explain(property));
  mark.text() = failed ? fit_for_xml(describe_failure(report, property)).c_str() : "";
}

void add_junit_totals(pugi::xml_node suite, const Report& report) {
  const auto count = [&](std::string_view element) {
    return std::ranges::count(report.properties, element,
                              [&](const auto& each) { return junit_element(report, each); });
  };
  double seconds = 0;
  for (const PropertyReport& property : report.properties) seconds += property.result.seconds;
  suite.append_attribute("tests") = report.properties.size();
  suite.append_attribute("failures") = count("failure");
  suite.append_attribute("errors") = count("error");
  suite.append_attribute("skipped") = count("skipped");
  set_attribute(suite, "time", fmt::format("{:.3f}", seconds));
}

void add_junit_setting(pugi::xml_node settings, std::string_view name, std::string_view value) {
  const pugi::xml_node setting = settings.append_child("property");
  set_attribute(setting, "name", name);
  set_attribute(setting, "value", value);
}

}  // namespace

std::string format_report_junit(const Report& report) {
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set_attribute(declaration, "version", "1.0");
  set_attribute(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites");
  set_attribute(suites, "name", "tickcheck");
  pugi::xml_node suite = suites.append_child("testsuite");
  set_attribute(suite, "name", report.engine);
  add_junit_totals(suite, report);
  const pugi::xml_node settings = suite.append_child("properties");
  add_junit_setting(settings, "seed", std::to_string(report.seed));
  for (const auto& [name, value] : report.options) add_junit_setting(settings, "option." + name, value);
  for (const PropertyReport& property : report.properties) add_junit_case(suite, report, property);
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace tickcheck
