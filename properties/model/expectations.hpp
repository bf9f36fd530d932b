// The forms that an expectation takes, and what makes one valid.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "model/validate.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck {

enum class ExpectedShape { Nothing, Number, Count, Pair, OneForEachFrame };

struct ExpectationForm {
  std::string_view key;  // that holds its values in a file
  ExpectedShape shape;
  std::string_view moment{};  // "tick" or "frame"; empty if it is about the whole run

  constexpr bool is_of_a_body() const { return !moment.empty(); }
};

// In the order of Expectation::Of.
inline constexpr std::array<ExpectationForm, 9> expectation_forms{{
    {"position", ExpectedShape::Pair, "tick"},
    {"velocity", ExpectedShape::Pair, "tick"},
    {"hp", ExpectedShape::Number, "tick"},
    {"absent", ExpectedShape::Nothing, "tick"},
    {"count", ExpectedShape::Count},
    {"steps", ExpectedShape::OneForEachFrame},
    {"alpha", ExpectedShape::OneForEachFrame},
    {"ticks", ExpectedShape::Count},
    {"render", ExpectedShape::Pair, "frame"},
}};

inline const ExpectationForm& form_of(const Expectation& expectation) {
  return expectation_forms.at(static_cast<std::size_t>(expectation.of));
}

// What an engine is sent: it must not see the answers.
inline Scenario without_expectations(Scenario scenario) {
  scenario.expect.clear();
  return scenario;
}

// The first expectation that no engine could meet, or that every engine would. The rest of the scenario must be valid.
std::optional<Problem> first_expectation_problem(const Scenario& scenario);

}  // namespace tickcheck
