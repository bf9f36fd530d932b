// What a check covered, as a report has it.
#pragma once

#include "support/json_reader.hpp"
#include "support/json_writer.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

void write_json(JsonWriter& json, const Coverage& coverage);
void read_json(JsonReader& json, Coverage& coverage);

}  // namespace tickcheck
