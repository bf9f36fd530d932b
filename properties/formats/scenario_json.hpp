// Scenarios as JSON. The texts that are written end in a line break.
#pragma once

#include <string>
#include <string_view>

#include "tickcheck/greeting.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck {

class JsonReader;
class JsonWriter;

// The scenario is valid. Throws an InputError that names `source`, the place and the cause.
Scenario parse_scenario(std::string_view text, std::string_view source);

// For a file: one body on each line, without the values that are at their defaults.
std::string format_scenario(const Scenario& scenario);

// For the protocol: one line, with the defaults of the engine's features filled in, and without `expect`.
std::string format_scenario_line(const Scenario& scenario, const Greeting& engine);

// As part of another document. Reading checks the shape alone: see first_problem.
void read_json(JsonReader& json, Scenario& scenario);
void write_json(JsonWriter& json, const Scenario& scenario);

}  // namespace tickcheck
