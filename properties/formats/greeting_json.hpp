// An engine's greeting as JSON. Features and keys that we do not know are passed over.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/greeting.hpp"

namespace tickcheck {

class JsonReader;
class JsonWriter;

// Throws an InputError that names `source`, the place and the cause.
Greeting parse_greeting(std::string_view text, std::string_view source);

// A message for each key or feature that is passed over and looks misspelt. The text must be a valid greeting.
std::vector<std::string> slips_in_greeting(std::string_view text);

// For the protocol: one line, with its line break.
std::string format_greeting_line(const Greeting& greeting);

// As part of another document.
void read_json(JsonReader& json, Greeting& greeting);
void write_json(JsonWriter& json, const Greeting& greeting);
// Writes its keys into an object that the caller has begun, and may add more keys to.
void write_greeting_members(JsonWriter& json, const Greeting& greeting);

// A finite number that is 0 or more, such as a tolerance.
void read_non_negative(JsonReader& json, double& value);

}  // namespace tickcheck
