// Parses JSON with RapidJSON, and keeps only where each token ends. That takes far less memory than a tree, and lets a
// message name the line and column of any value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tickcheck {

inline constexpr std::size_t max_json_depth = 64;

enum class JsonFault { None, NoValue, NoKey, NoColon, NoComma, BadString, TooDeep };

// A token is a bracket, a key or a plain value. After a fault in the syntax, those before it are still there.
struct JsonTokens {
  std::vector<std::uint32_t> ends;
  JsonFault fault = JsonFault::None;
  std::size_t stopped_at = 0;  // where the parser saw the fault, or else the end of the document
};

// Also takes NaN and Infinity as the common languages print them: from an engine, they are a finding.
JsonTokens parse_json_tokens(std::string_view text);

// The text of a valid string token.
std::string unescape_json(std::string_view token);

}  // namespace tickcheck
