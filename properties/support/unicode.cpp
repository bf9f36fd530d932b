#include "support/unicode.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdint>

namespace tickcheck {
namespace {

bool is_character(char32_t code) { return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF); }

std::size_t utf8_length(char32_t code) {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

std::optional<char32_t> leading_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead;
  const std::size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return std::nullopt;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (byte & 0x3F);
  }
  if (!is_character(code) || utf8_length(code) != length) return std::nullopt;
  return code;
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  const std::optional<char32_t> character = leading_character(text);
  text.remove_prefix(character ? utf8_length(*character) : 1);
  return character;
}

void append_character(std::string& text, char32_t character) {
  if (!is_character(character)) character = replacement_character;
  const std::size_t length = utf8_length(character);
  const unsigned lead = length == 1 ? 0 : 0xFF00U >> length;
  text += static_cast<char>(lead | character >> 6 * (length - 1));
  for (std::size_t i = length - 1; i > 0; --i) text += static_cast<char>(0x80 | (character >> 6 * (i - 1) & 0x3F));
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_character(text)) return false;
  }
  return true;
}

std::optional<char32_t> join_surrogates(char32_t high, char32_t low) {
  if (high < 0xD800 || high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return std::nullopt;
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

bool is_control(char32_t character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) || (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::optional<char32_t> character = take_character(text);
    if (character && !is_control(*character)) {
      append_character(shown, *character);
    } else if (character && *character >= 0x80) {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*character));
    } else {
      shown += byte == '\n' ? "\\n" : fmt::format("\\x{:02x}", byte);
    }
  }
  return shown;
}

}  // namespace tickcheck
