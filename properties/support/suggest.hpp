// Messages about a name that we do not know.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tickcheck {

// A user's text for a message: in double quotes, printable, and cut short if it is long.
std::string in_quotes(std::string_view text);

// The known name that `given` is most likely a misspelling of.
std::optional<std::string_view> closest_name(std::string_view given, std::span<const std::string_view> known);

// `unknown key "velocty"; did you mean "velocity"?`, or a list of the known names if none is close.
std::string unknown_name(std::string_view what, std::string_view given, std::span<const std::string_view> known);

}  // namespace tickcheck
