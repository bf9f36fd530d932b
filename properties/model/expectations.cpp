#include "model/expectations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "model/edit.hpp"

namespace tickcheck {
namespace {

std::optional<std::string> values_fault(const Expectation& expectation, std::size_t frames) {
  const auto& values = expectation.values;
  const ExpectedShape shape = form_of(expectation).shape;
  if (shape == ExpectedShape::Nothing)
    return values.empty() ? std::nullopt : std::optional<std::string>("takes no values");
  if (shape == ExpectedShape::OneForEachFrame) {
    if (values.size() != frames)
      return fmt::format("needs a value for each of the {} frames, but has {}", frames, values.size());
  } else if (values.size() != (shape == ExpectedShape::Pair ? 2 : 1)) {
    return shape == ExpectedShape::Pair ? "expected [x, y]" : "expected one number";
  }
  if (std::ranges::none_of(values, [](const auto& value) { return value.has_value(); }))
    return "every value is null, so nothing is judged";
  const bool counts = shape == ExpectedShape::Count || expectation.of == Expectation::Of::Steps;
  for (const std::optional<double>& each : values) {
    const double value = each.value_or(0);
    if (!std::isfinite(value)) return fmt::format("must be a finite number, but is {}", value);
    if (counts && (value < 0 || value != std::floor(value))) {
      return fmt::format("must be a whole number, 0 or more, but is {}", value);
    }
  }
  return std::nullopt;
}

class ExpectationValidator {
 public:
  explicit ExpectationValidator(const Scenario& scenario)
      : scenario_(scenario),
        frames_(scenario.frames_ms ? scenario.frames_ms->size() : 0),
        // How many steps a loop takes is the engine's affair.
        last_tick_(scenario.frames_ms ? valid::max_steps : expected_steps(scenario)) {
    for_each_body(scenario, [&](const Body& body) { bodies_[body.id] = &body; });
  }

  std::optional<Problem> problem(const Expectation& expectation) const {
    const ExpectationForm& form = form_of(expectation);
    const std::string key(form.key);
    if (!scenario_.frames_ms && (form.moment == "frame" || form.shape == ExpectedShape::OneForEachFrame)) {
      return Problem{key, "needs a scenario with \"frames_ms\""};
    }
    if (std::optional<std::string> fault = values_fault(expectation, frames_)) return Problem{key, std::move(*fault)};
    if (!std::isfinite(expectation.within) || expectation.within < 0) {
      return Problem{"within", fmt::format("must be finite and 0 or more, but is {}", expectation.within)};
    }
    if (auto unknown = unknown_body("event.id", expectation.event.id)) return unknown;
    if (auto unknown = unknown_body("event.other", expectation.event.other)) return unknown;
    return form.is_of_a_body() ? body_problem(expectation, form.moment) : std::nullopt;
  }

 private:
  std::optional<Problem> unknown_body(const char* place, std::optional<BodyId> id) const {
    if (!id || bodies_.contains(*id)) return std::nullopt;
    return Problem{place, fmt::format("no body has the id {}", *id)};
  }

  std::optional<Problem> body_problem(const Expectation& expectation, std::string_view moment) const {
    const double last = moment == "frame" ? static_cast<double>(frames_) : last_tick_;
    if (expectation.at < 1 || expectation.at > last) {
      return Problem{std::string(moment), fmt::format("must be from 1 to {}, but is {}", last, expectation.at)};
    }
    if (auto unknown = unknown_body("id", expectation.id)) return unknown;
    const Body& body = *bodies_.at(expectation.id);
    if (!is_mover(body))
      return Problem{"id", fmt::format("body {} is static, and a trace lists none of those", body.id)};
    if (expectation.of == Expectation::Of::Hp && !body.hp)
      return Problem{"hp", fmt::format("body {} has none", body.id)};
    return std::nullopt;
  }

  const Scenario& scenario_;
  std::size_t frames_;
  double last_tick_;
  std::map<BodyId, const Body*> bodies_;
};

}  // namespace

std::optional<Problem> first_expectation_problem(const Scenario& scenario) {
  if (scenario.expect.empty()) return std::nullopt;
  const ExpectationValidator validator(scenario);
  for (std::size_t i = 0; i < scenario.expect.size(); ++i) {
    if (const std::optional<Problem> problem = validator.problem(scenario.expect[i])) {
      return Problem{fmt::format("expect[{}].{}", i, problem->place), problem->cause};
    }
  }
  return std::nullopt;
}

}  // namespace tickcheck
