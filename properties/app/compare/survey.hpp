// What `compare` found, as plain data, and the forms in which it is printed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace tickcheck {

struct SurveyedEngine {
  std::string label;  // heads its column; no two are the same
  Greeting greeting;  // empty if it never greeted
  Options options;
  std::string problem;                     // why it became unusable; empty if it did not
  std::vector<PropertyReport> properties;  // one for each of the survey's, in that order
};

struct Survey {
  std::uint64_t seed = 0;
  std::int64_t cases = 0;  // for each cell
  std::vector<std::string> properties;
  std::vector<SurveyedEngine> engines;
  std::vector<std::string> not_set_up;  // engines that would have been in it
};

// A violation outranks a missing conclusion, as in a report.
ExitStatus exit_status(const Survey& survey);

// Such as "pass", "fail 12%", or "fail 3 of 41, stopped".
std::string describe_share(const CheckResult& result);
// Such as "295 px". Empty if nothing failed, or the fault has no size.
std::string describe_worst_size(const CheckResult& result);
// Such as "40 inside-wall, 3 crossed-body".
std::string describe_counts(const CheckResult& result);

// The share and the worst size of one family of a property's kinds, for each engine.
struct FamilyRow {
  std::string name;
  std::vector<std::string> cells;
};
// None unless the property has families, and some engine fails it.
std::vector<FamilyRow> family_rows(const Survey& survey, std::size_t property);

std::string format_survey_text(const Survey& survey);
std::string format_survey_markdown(const Survey& survey);
std::string format_survey_json(const Survey& survey);

}  // namespace tickcheck
