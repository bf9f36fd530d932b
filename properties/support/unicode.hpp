// UTF-8, one character at a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tickcheck {

inline constexpr char32_t replacement_character = 0xFFFD;

// Removes the first character of a text that is not empty. If that is not valid UTF-8, removes one byte and gives none.
std::optional<char32_t> take_character(std::string_view& text);

// What is no character, such as half of a surrogate pair, becomes the replacement character.
void append_character(std::string& text, char32_t character);

bool is_utf8(std::string_view text);

// None unless the two are the halves of a UTF-16 surrogate pair.
std::optional<char32_t> join_surrogates(char32_t high, char32_t low);

// Whether a terminal would act on it in place of showing it: controls, line breaks and changes of direction.
bool is_control(char32_t character);

// The text with every control and every invalid byte spelt out, such as \x1b.
std::string printable(std::string_view text);

}  // namespace tickcheck
