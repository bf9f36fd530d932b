#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

struct WideEncoding {
  std::size_t unit_bytes;
  bool big_endian;

  char32_t unit_at(std::string_view bytes, std::size_t offset) const {
    char32_t unit = 0;
    for (std::size_t i = 0; i < unit_bytes && offset + i < bytes.size(); ++i) {
      const char32_t byte = static_cast<unsigned char>(bytes[offset + i]);
      unit |= byte << 8 * (big_endian ? unit_bytes - 1 - i : i);
    }
    return unit;
  }
};

// Without a mark, the zeros around the first character tell: all of our formats begin in ASCII.
std::optional<WideEncoding> detect_wide_encoding(std::string_view bytes) {
  for (const WideEncoding encoding : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
    const char32_t first = encoding.unit_at(bytes, 0);
    if (bytes.size() >= encoding.unit_bytes && (first == 0xFEFF || (first > 0 && first < 0x80))) return encoding;
  }
  return std::nullopt;
}

std::string from_wide(std::string_view bytes, WideEncoding encoding, std::string_view source) {
  if (bytes.size() % encoding.unit_bytes != 0) {
    throw InputError(
        fmt::format("{}: UTF-{} text that is cut off within a character", source, encoding.unit_bytes * 8));
  }
  std::string text;
  text.reserve(bytes.size() / encoding.unit_bytes);
  for (std::size_t at = 0; at < bytes.size(); at += encoding.unit_bytes) {
    const char32_t unit = encoding.unit_at(bytes, at);
    const std::optional<char32_t> pair = join_surrogates(unit, encoding.unit_at(bytes, at + encoding.unit_bytes));
    if (pair) at += encoding.unit_bytes;
    append_character(text, pair.value_or(unit));
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // It differs from Latin-1 in these 32 alone.
  constexpr std::u32string_view from_0x80 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(from_0x80.size() == 32);
  std::string text;
  text.reserve(bytes.size());
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    append_character(text, code >= 0x80 && code < 0xA0 ? from_0x80[code - 0x80] : code);
  }
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

void refuse_binary(std::string_view text, std::string_view source) {
  const std::size_t zero = text.find('\0');
  if (zero == std::string_view::npos) return;
  const bool packed = text.starts_with("\x1F\x8B"sv) || text.starts_with("PK\x03\x04"sv);
  if (packed) throw InputError(fmt::format("{}: a compressed file; unpack it first", source));
  const auto [line, column] = position_in(text, zero);
  throw InputError(fmt::format("{}:{}:{}: not a text file: it holds a zero byte", source, line, column));
}

}  // namespace

std::string decode_text(std::string bytes, std::string_view source) {
  if (const auto encoding = detect_wide_encoding(bytes)) bytes = from_wide(bytes, *encoding, source);
  if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
  refuse_binary(bytes, source);
  if (!is_utf8(bytes)) bytes = from_windows_1252(bytes);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // the end-of-file mark that `copy` on Windows appends
  unify_line_ends(bytes);
  return bytes;
}

TextPosition position_in(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
          static_cast<std::size_t>(std::ranges::count_if(line, begins_character)) + 1};
}

}  // namespace tickcheck
