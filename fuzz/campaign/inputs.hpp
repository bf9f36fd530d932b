// The inputs of fuzz targets, as they are stored.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

// Any bytes as one printable line: the others, and the percent sign, become %XX, and a run of XX zeros %-XX.
std::string to_percent_text(std::string_view bytes);
// Throws InputError.
std::string from_percent_text(std::string_view text);

// A corpus in one file: a line with the version, then an input a line. Parsing throws InputError.
std::string format_seeds(const std::vector<std::string>& inputs);
std::vector<std::string> parse_seeds(std::string_view text, std::string_view source);

// The target that runs the properties. Its findings are ordinary ones.
inline constexpr std::string_view worlds_target = "worlds";

// Ends the name of each target that reads bytes.
inline constexpr std::string_view reader_suffix = "-reader";

// An input that is a world: a line that says what to try on it, such as a property's name, then its JSON.
struct WorldInput {
  std::string label;
  Scenario scenario;
};

std::string format_world_input(const WorldInput& input);
// None unless it holds a valid scenario.
std::optional<WorldInput> parse_world_input(std::string_view bytes);

}  // namespace tickcheck
