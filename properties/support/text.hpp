// Turns the bytes of a text file, however it was saved, into one form. Every reader of text starts here.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tickcheck {

// Gives UTF-8 with no byte order mark, whose lines end in \n. Takes UTF-8, and UTF-16 and UTF-32 in either byte
// order. A byte that is not valid UTF-8 stays as it is, so names that differ in one still differ; `printable` spells it
// out. Throws an InputError that names `source` if the bytes are not text.
std::string decode_text(std::string bytes, std::string_view source);

// Both count from 1. A column counts characters.
struct TextPosition {
  std::size_t line = 1;
  std::size_t column = 1;
};

TextPosition position_in(std::string_view text, std::size_t offset);

}  // namespace tickcheck
