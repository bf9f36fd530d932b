// What a run of the properties came to, and what that means for a script.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tickcheck/check.hpp"

namespace tickcheck {

enum class ExitStatus { Held = 0, Violated = 1, BadInput = 2, NoConclusion = 3 };

struct PropertyReport {
  CheckResult result;
  bool asked_for = false;  // by name, so that skipping it is no success
  bool expected_to_fail = false;
  std::string finding_path;    // empty if none was saved
  std::string replay_command;  // likewise
  std::string page_path;       // likewise
};

struct Report {
  std::string engine;
  Options options;
  std::uint64_t seed = 0;
  std::vector<PropertyReport> properties;
  bool engine_gave_out = false;  // it broke the protocol, so none of its verdicts can be trusted
};

ExitStatus exit_status(const PropertyReport& property);
// A violation outranks a missing conclusion. A report in which nothing was judged has no conclusion.
ExitStatus exit_status(const Report& report);

// The result's message, and what an expectation of failure adds to it.
std::string explain(const PropertyReport& property);

std::string format_report_json(const Report& report);
std::string format_report_junit(const Report& report);

}  // namespace tickcheck
