// UTF-8, one character at a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tickcheck {

inline constexpr std::string_view replacement_character = "\uFFFD";

// Removes the first character of a text that is not empty. If that is not valid UTF-8, removes one byte and gives none.
std::optional<char32_t> take_character(std::string_view& text);

bool is_utf8(std::string_view text);

// Whether a terminal would act on it in place of showing it: controls, line breaks and changes of direction.
bool is_control(char32_t character);

// The text with every control and every invalid byte spelt out, such as \x1b.
std::string printable(std::string_view text);

}  // namespace tickcheck
