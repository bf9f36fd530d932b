// The items of a scenario's `expect` list as JSON. Reading checks the shape alone: see first_problem.
#pragma once

#include "tickcheck/scenario.hpp"

namespace tickcheck {

class JsonReader;
class JsonWriter;

void read_json(JsonReader& json, Expectation& expectation);
void write_json(JsonWriter& json, const Expectation& expectation);

}  // namespace tickcheck
