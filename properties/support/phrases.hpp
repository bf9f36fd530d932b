// Comparing names as people type them, and putting counts and lists into messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tickcheck {

// It leaves letters outside ASCII as they are.
std::string lower_case(std::string_view text);
// In any alphabet.
bool same_but_for_case(std::string_view a, std::string_view b);

// Without the spaces around it, no-break and zero-width ones included.
std::string_view trimmed(std::string_view text);

// "1 tile", "2 tiles", "2 boxes".
std::string counted(std::size_t count, std::string_view noun);

// The items with `separator` between them. A long list is cut short.
std::string listed(const std::vector<std::string>& items, std::string_view separator = ", ");

// Each on a line of its own, to follow a colon.
inline std::string listed_below(const std::vector<std::string>& items) { return "\n" + listed(items, "\n"); }

}  // namespace tickcheck
