// What a run of the properties came to, and what that means for a script.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/known_faults.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

enum class ExitStatus { Held = 0, Violated = 1, BadInput = 2, NoConclusion = 3 };

// Each is empty if there is none.
struct SavedFinding {
  std::string path;
  std::string replay_command;
  std::string page_path;
};

struct PropertyReport {
  CheckResult result;
  bool asked_for = false;  // by name, so that skipping it is no success
  KnownFaults known;
  std::vector<SavedFinding> saved;  // in the order of the result's kinds

  SavedFinding saved_at(std::size_t kind) const { return kind < saved.size() ? saved[kind] : SavedFinding{}; }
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

// The reason for the property's exit status: such as its first failure that is not known, or a known one that is gone.
std::string explain(const PropertyReport& property);

// The values of --expect-fail that accept all that was found, as far as accepting it would make the run pass.
std::vector<std::string> faults_to_accept(const Report& report);

std::string format_report_json(const Report& report);
std::string format_report_junit(const Report& report);

}  // namespace tickcheck
