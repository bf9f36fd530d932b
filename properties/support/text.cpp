#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/rapidjson.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

using namespace std::string_view_literals;

// RapidJSON tells the encoding and converts it.
std::string to_utf8(std::string bytes, std::string_view source) {
  rapidjson::MemoryStream memory(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(memory);
  if (input.GetType() == rapidjson::kUTF8) return std::move(bytes.erase(0, input.HasBOM() ? "\uFEFF"sv.size() : 0));
  const std::size_t unit_bits = input.GetType() >= rapidjson::kUTF32LE ? 32 : 16;
  if (bytes.size() * 8 % unit_bits != 0) {
    throw InputError(fmt::format("{}: UTF-{} text that is cut off within a character", source, unit_bits));
  }
  TextBuffer output;
  // The stream reads one unit ahead, and gives zeros after the end.
  while (memory.Tell() < bytes.size() || input.Peek() != 0) {
    using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    if (!Transcoder::Transcode(input, output)) append(output, replacement_character);
  }
  return std::string(text_of(output));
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
  bytes = to_utf8(std::move(bytes), source);
  refuse_binary(bytes, source);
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
