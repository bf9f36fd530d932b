// Traces as JSON. Unknown keys and unknown types of event are passed over, and numbers need not be finite.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/trace.hpp"

namespace tickcheck {

class JsonReader;
class JsonWriter;

// Throws an InputError that names `source`, the place and the cause. Whether it fits a scenario is not checked.
Trace parse_trace(std::string_view text, std::string_view source);

// What an engine answers to a scenario.
struct EngineReply {
  Trace trace;
  std::optional<std::string> error;
  std::vector<double> step_ms;  // of those ticks that gave the time of their step
};

EngineReply parse_reply(std::string_view text, std::string_view source);

// One tick on each line, and a line break at the end.
std::string format_trace(const Trace& trace);

// As part of another document.
void read_json(JsonReader& json, Trace& trace);
void write_json(JsonWriter& json, const Trace& trace);

// A number that may not be finite: null, as JavaScript prints those, or a name in quotes, as .NET and we do.
void read_any_number(JsonReader& json, double& value);

}  // namespace tickcheck
