// For a report that has the rows of `check`, and more besides.
#pragma once

#include "report/report.hpp"

namespace tickcheck {

class JsonWriter;

void write_row_members(JsonWriter& json, const PropertyReport& property);

}  // namespace tickcheck
