#include "support/unicode.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "support/rapidjson.hpp"

namespace tickcheck {

std::optional<char32_t> take_character(std::string_view& text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  unsigned character = 0;
  const bool is_valid = rapidjson::UTF8<>::Decode(stream, &character);
  text.remove_prefix(is_valid ? stream.Tell() : 1);
  return is_valid ? std::optional<char32_t>(character) : std::nullopt;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_character(text)) return false;
  }
  return true;
}

bool is_control(char32_t character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) || (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view before = text;
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::optional<char32_t> character = take_character(text);
    if (character && !is_control(*character)) {
      shown += before.substr(0, before.size() - text.size());
    } else if (character && *character >= 0x80) {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*character));
    } else {
      shown += byte == '\n' ? "\\n" : fmt::format("\\x{:02x}", byte);
    }
  }
  return shown;
}

}  // namespace tickcheck
