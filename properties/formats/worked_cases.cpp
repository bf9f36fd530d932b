#include "formats/worked_cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/expectation_json.hpp"
#include "formats/scenario_json.hpp"
#include "model/validate.hpp"
#include "support/json_fields.hpp"
#include "support/phrases.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

WorkedCase parse_worked_case(std::string_view text, std::string_view path, std::size_t line) {
  std::string name, about;
  Scenario scenario;
  std::vector<Expectation> expect;
  JsonReader json(text, path, line);
  read_object(json, Author::Person,
              {field("name", name), field("about", about), required(field("scenario", scenario)),
               required(list_field<valid::max_expectations>("expect", expect))});
  if (!scenario.expect.empty()) json.fail(R"(give "expect" beside the scenario, and not inside it too)");
  if (expect.empty()) json.fail(R"("expect" is empty, so nothing is judged)");
  json.finish();
  scenario.expect = std::move(expect);
  if (const std::optional<Problem> problem = first_problem(scenario)) {
    JsonReader again(text, path, line);
    again.descend(problem->place.starts_with("expect") ? problem->place : "scenario." + problem->place);
    again.fail(problem->cause);
  }
  return {fmt::format("{}:{}{}", printable(path), line, name.empty() ? "" : " " + in_quotes(name)),
          std::move(scenario)};
}

}  // namespace

std::vector<WorkedCase> parse_worked_cases(std::string_view text, std::string_view path) {
  const std::string_view start = trimmed(text);
  const bool has_one_on_each_line = trimmed(start.substr(0, start.find('\n'))).ends_with('}');
  if (!has_one_on_each_line) return {parse_worked_case(text, path, 1)};
  std::vector<WorkedCase> cases;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!trimmed(line).empty()) cases.push_back(parse_worked_case(line, path, number));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return cases;
}

}  // namespace tickcheck
