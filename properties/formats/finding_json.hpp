// Findings as JSON.
#pragma once

#include <string>
#include <string_view>

#include "tickcheck/check.hpp"

namespace tickcheck {

class JsonReader;
class JsonWriter;

// The finding has at least one scenario, and each is valid. Throws an InputError that names `source`, the place and
// the cause.
Finding parse_finding(std::string_view text, std::string_view source);

std::string format_finding(const Finding& finding);

// Tells a finding from a scenario by its first keys. False for a text that is neither.
bool looks_like_finding(std::string_view text);

// As part of another document. Reading checks the shape alone.
void read_json(JsonReader& json, Finding& finding);
void read_json(JsonReader& json, Options& options);
void write_json(JsonWriter& json, const Finding& finding);
void write_json(JsonWriter& json, const Options& options);
// Writes a finding's keys into an object that the caller has begun, and may add more keys to.
void write_finding_members(JsonWriter& json, const Finding& finding);

}  // namespace tickcheck
