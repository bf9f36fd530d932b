#include "support/json_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "support/suggest.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '.' || letter == '-' || letter == '+';
}

// What a message shows of a misspelt value, such as `12px` or `True`.
std::string_view first_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_word_letter) - text.begin());
}

template <typename Number>
bool parse_all(std::string_view text, Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

// `rest` starts where the parser gave up.
std::string_view string_fault(std::string_view rest) {
  if (rest.empty() || rest == "\\") return "the text is cut off inside this string";
  if (rest.starts_with("\\u")) return R"(\u needs four hexadecimal digits, and a surrogate needs its other half)";
  if (rest.starts_with('\\')) return R"(this string holds an unknown escape; write a backslash as \\)";
  return rest.starts_with('\n') ? "this string has no closing quote" : "this string holds a control character";
}

}  // namespace

JsonReader::JsonReader(std::string_view text, std::string_view source, std::size_t first_line)
    : text_(text),
      source_(source),
      first_line_(first_line),
      tokens_(parse_json_tokens(text)),
      has_escapes_(text.find('\\') != text.npos) {
  // The parser takes the 12 of `12px` for a number, and stops after it. The whole word is the better thing to blame.
  const std::size_t end = tokens_.ends.empty() ? 0 : tokens_.ends.back();
  if (end > 0 && end < text.size() && is_word_letter(text[end - 1]) && is_word_letter(text[end])) {
    tokens_.ends.pop_back();
    tokens_.fault = JsonFault::NoValue;
  }
  find_next();
}

inline void JsonReader::find_next() {
  const auto is_between_tokens = [](char letter) {
    return letter == ',' || letter == ':' || static_cast<unsigned char>(letter) <= ' ';
  };
  std::size_t at = at_;
  while (at < tokens_.stopped_at && is_between_tokens(text_[at])) ++at;
  at_ = at;
}

inline std::string_view JsonReader::take() {
  const std::size_t start = std::exchange(at_, tokens_.ends[next_++]);
  const std::string_view token = {&text_[start], at_ - start};
  find_next();
  return token;
}

char JsonReader::peek() {
  blamed_ = at_;
  return is_past_tokens() ? '\0' : text_[at_];
}

void JsonReader::open(char bracket, std::string_view what) {
  if (peek() != bracket) fail_expecting(what);
  levels_[depth_++] = {.start = at_, .is_object = bracket == '{'};
  take();
}

bool JsonReader::next_in(char closing) {
  Level& level = levels_[depth_ - 1];
  level.in_value = false;
  if (peek() == closing) {
    take();
    --depth_;
    blamed_ = level.start;
    return false;
  }
  ++level.count;
  if (!is_past_tokens()) return true;
  if (tokens_.fault == JsonFault::NoComma) fail_expecting(fmt::format(R"("," or "{}")", closing));
  if (text_.substr(at_).starts_with(closing)) fail("JSON allows no comma after the last item");
  return true;
}

bool JsonReader::next_item() {
  if (!next_in(']')) return false;
  levels_[depth_ - 1].in_value = true;
  return true;
}

std::optional<std::string_view> JsonReader::next_key() {
  if (!next_in('}')) return std::nullopt;
  if (is_past_tokens()) fail_expecting("a key in double quotes");
  Level& level = levels_[depth_ - 1];
  level.key = text_.substr(at_ + 1, tokens_.ends[next_] - at_ - 2);
  const std::string_view key = string();
  level.in_value = true;
  if (is_past_tokens() && tokens_.fault == JsonFault::NoColon) fail_expecting("\":\"");
  return key;
}

double JsonReader::number() {
  const char first = peek();
  if (first == '\0' || first == '"' || first == '[' || first == '{' || first == 't' || first == 'f' || is_at_null()) {
    fail_expecting("a number");
  }
  const std::string_view token = take();
  // Short whole numbers are the commonest, and are read faster as integers. That would drop the sign of -0.
  if (int whole = 0; token.size() < 6 && token != "-0" && parse_all(token, whole)) return whole;
  double value = 0;
  if (parse_all(token, value)) return value;
  return std::strtod(std::string(token).c_str(), nullptr);  // too large or too small: infinity or zero
}

std::int64_t JsonReader::integer(std::int64_t low, std::int64_t high) {
  const double value = number();
  if (value != std::floor(value)) fail(fmt::format("must be a whole number, but is {}", value));
  if (value < static_cast<double>(low) || value > static_cast<double>(high)) {
    fail(fmt::format("must be from {} to {}, but is {}", low, high, value));
  }
  return static_cast<std::int64_t>(value);
}

std::uint64_t JsonReader::unsigned_integer() {
  std::uint64_t value = 0;
  // All 64 bits survive only as plain digits.
  if (peek() == '\0' || !parse_all(first_word(text_.substr(at_)), value)) return integer(0, std::int64_t{1} << 53);
  take();
  return value;
}

bool JsonReader::boolean() {
  if (peek() != 't' && peek() != 'f') fail_expecting("true or false");
  return take() == "true";
}

bool JsonReader::take_null() {
  if (!is_at_null()) return false;
  take();
  return true;
}

std::string_view JsonReader::string() {
  if (peek() != '"') fail_expecting("a string");
  const std::string_view token = take();
  if (!has_escapes_ || token.find('\\') == std::string_view::npos) return token.substr(1, token.size() - 2);
  unescaped_ = unescape_json(token);
  return unescaped_;
}

void JsonReader::skip_value() {
  switch (peek()) {
    case '\0': fail_expecting("a value");
    case '{':
      for (begin_object(); next_key();) skip_value();
      break;
    case '[':
      for (begin_array(); next_item();) skip_value();
      break;
    default: take();
  }
}

void JsonReader::finish() {
  at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
  if (at_ < text_.size()) fail_expecting("nothing after the end of the document");
}

bool JsonReader::descend(std::string_view path) {
  if (path.starts_with('.')) path.remove_prefix(1);
  const char first = peek();
  if (path.empty()) return true;
  const bool by_index = path.starts_with('[');
  if (first != (by_index ? '[' : '{')) return false;
  const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
  std::size_t index = 0;
  if (by_index) parse_all(step.substr(1, step.size() - 2), index);
  open(first, "");
  while (by_index ? next_item() : next_key().has_value()) {
    const Level& level = levels_[depth_ - 1];
    if (by_index ? level.count == index + 1 : level.key == step) return descend(path.substr(step.size()));
    skip_value();
  }
  return false;
}

std::string JsonReader::path() const {
  constexpr std::size_t most_levels = 10;
  constexpr std::size_t longest_key = 40;
  std::string path;
  for (std::size_t i = 0; i < depth_ && levels_[i].in_value; ++i) {
    const Level& level = levels_[i];
    if (i == most_levels) return path + "...";
    path += level.is_object ? (i == 0 ? "" : ".") + printable(level.key.substr(0, longest_key))
                            : fmt::format("[{}]", level.count - 1);
  }
  return path;
}

std::string JsonReader::describe_next() const {
  std::string_view rest = text_.substr(at_);
  if (rest.starts_with('"')) return "a string";
  if (rest.starts_with('{')) return "an object";
  if (rest.starts_with('[')) return "an array";
  if (rest.starts_with("//") || rest.starts_with("/*")) return "a comment, which JSON does not allow";
  if (!first_word(rest).empty()) return in_quotes(first_word(rest));
  const std::optional<char32_t> character = take_character(rest);
  const std::string shown = in_quotes(text_.substr(at_, text_.size() - at_ - rest.size()));
  // A no-break space or a curly quote looks just like the right character.
  return character > 0x7FU ? fmt::format("{} (U+{:04X})", shown, static_cast<std::uint32_t>(*character)) : shown;
}

void JsonReader::fail(std::string_view cause) const {
  const auto [line, column] = position_in(text_, blamed_);
  const std::string place = path();
  throw InputError(fmt::format("{}:{}:{}: {}{}{}", printable(source_), first_line_ + line - 1, column, place,
                               place.empty() ? "" : ": ", cause));
}

void JsonReader::fail_expecting(std::string_view wanted) {
  peek();
  if (is_past_tokens() && tokens_.fault == JsonFault::BadString) fail(string_fault(text_.substr(tokens_.stopped_at)));
  if (is_past_tokens() && tokens_.fault == JsonFault::TooDeep) {
    fail(fmt::format("nested too deep: the limit is {} levels", max_json_depth));
  }
  const bool at_end = at_ == text_.size();
  if (at_end && depth_ == 0) fail(fmt::format("expected {}, but the text is empty", wanted));
  if (at_end || (depth_ > 0 && at_ + first_word(text_.substr(at_)).size() == text_.size())) {
    fail(fmt::format("expected {}, but the text is cut off here", wanted));
  }
  fail(fmt::format("expected {}, but found {}", wanted, describe_next()));
}

}  // namespace tickcheck
