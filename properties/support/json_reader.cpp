#include "support/json_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "support/suggest.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

bool is_json_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  return is_json_digit(letter) || letter == '.' || letter == '-' || letter == '+' ||
         ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

bool take_one_of(std::string_view& text, char one, char other) {
  const bool found = !text.empty() && (text[0] == one || text[0] == other);
  if (found) text.remove_prefix(1);
  return found;
}

std::size_t take_digits(std::string_view& text) {
  const std::size_t count = std::ranges::find_if_not(text, is_json_digit) - text.begin();
  text.remove_prefix(count);
  return count;
}

bool is_json_number(std::string_view text) {
  take_one_of(text, '-', '-');
  if (!take_one_of(text, '0', '0') && take_digits(text) == 0) return false;
  if (take_one_of(text, '.', '.') && take_digits(text) == 0) return false;
  if (!take_one_of(text, 'e', 'E')) return text.empty();
  take_one_of(text, '+', '-');
  return take_digits(text) > 0 && text.empty();
}

bool is_named_number(std::string_view text) {
  take_one_of(text, '-', '-');
  return text == "NaN" || text == "Infinity" || text == "nan" || text == "inf";
}

template <typename Number>
bool parse_all(std::string_view text, Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

bool is_plain_in_string(char letter) {
  return letter != '"' && letter != '\\' && static_cast<unsigned char>(letter) >= ' ';
}

}  // namespace

char JsonReader::peek() {
  while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\n' || text_[at_] == '\t' || text_[at_] == '\r')) {
    ++at_;
  }
  blamed_ = at_;
  return at_ < text_.size() ? text_[at_] : '\0';
}

void JsonReader::open(char bracket, std::string_view what) {
  if (peek() != bracket) fail_expecting(what);
  if (depth_ == max_json_depth) fail(fmt::format("nested too deep: the limit is {} levels", max_json_depth));
  levels_[depth_++] = {.start = at_++, .is_object = bracket == '{'};
}

bool JsonReader::next_in(char closing) {
  Level& level = levels_[depth_ - 1];
  level.in_value = false;
  const char next = peek();
  if (next == closing) {
    ++at_;
    --depth_;
    blamed_ = level.start;
    return false;
  }
  if (level.count++ == 0) return true;
  if (next != ',') fail_expecting(fmt::format(R"("," or "{}")", closing));
  ++at_;
  if (peek() == closing) fail("JSON allows no comma after the last item");
  return true;
}

bool JsonReader::next_item() {
  if (!next_in(']')) return false;
  levels_[depth_ - 1].in_value = true;
  return true;
}

std::optional<std::string_view> JsonReader::next_key() {
  if (!next_in('}')) return std::nullopt;
  if (peek() != '"') fail_expecting("a key in double quotes");
  const std::size_t start = at_;
  const std::string_view key = string();
  Level& level = levels_[depth_ - 1];
  level.key = text_.substr(start + 1, at_ - start - 2);
  level.in_value = true;
  if (peek() != ':') fail_expecting("\":\"");
  ++at_;
  blamed_ = start;
  return key;
}

std::string_view JsonReader::word() const {
  const std::string_view rest = text_.substr(at_);
  return rest.substr(0, std::ranges::find_if_not(rest, is_word_letter) - rest.begin());
}

std::string_view JsonReader::number_text() {
  peek();
  const std::string_view text = word();
  if (!is_json_number(text) && !is_named_number(text)) fail_expecting("a number");
  at_ += text.size();
  return text;
}

double JsonReader::number() {
  const std::string_view text = number_text();
  double value = 0;
  if (parse_all(text, value)) return value;
  return std::strtod(std::string(text).c_str(), nullptr);  // too large or too small: infinity or zero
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
  peek();
  const std::string_view text = word();
  std::uint64_t value = 0;
  // All 64 bits survive only as plain digits.
  if (!is_json_number(text) || !parse_all(text, value)) return integer(0, std::int64_t{1} << 53);
  at_ += text.size();
  return value;
}

bool JsonReader::boolean() {
  peek();
  const std::string_view text = word();
  if (text != "true" && text != "false") fail_expecting("true or false");
  at_ += text.size();
  return text == "true";
}

bool JsonReader::take_null() {
  if (peek() != 'n' || word() != "null") return false;
  at_ += 4;
  return true;
}

std::string_view JsonReader::string() {
  if (peek() != '"') fail_expecting("a string");
  ++at_;
  unescaped_.clear();
  while (true) {
    const std::size_t start = at_;
    while (at_ < text_.size() && is_plain_in_string(text_[at_])) ++at_;
    const std::string_view run = text_.substr(start, at_ - start);
    if (at_ == text_.size()) fail("the text is cut off inside this string");
    const char stop = text_[at_++];
    if (stop == '"') return unescaped_.empty() ? run : unescaped_.append(run);
    if (stop != '\\') fail(stop == '\n' ? "this string has no closing quote" : "this string holds a control character");
    unescaped_ += run;
    append_escape();
  }
}

void JsonReader::append_escape() {
  if (at_ == text_.size()) return;
  const char letter = text_[at_++];
  if (letter != 'u') {
    const std::size_t which = std::string_view("\"\\/bfnrt").find(letter);
    if (which == std::string_view::npos) fail(R"(this string holds an unknown escape; write a backslash as \\)");
    unescaped_ += "\"\\/\b\f\n\r\t"[which];
    return;
  }
  const char32_t unit = hex_unit();
  const std::size_t after_unit = at_;
  std::optional<char32_t> pair;
  if (text_.substr(at_).starts_with("\\u")) {
    at_ += 2;
    pair = join_surrogates(unit, hex_unit());
  }
  if (!pair) at_ = after_unit;
  append_character(unescaped_, pair.value_or(unit));
}

char32_t JsonReader::hex_unit() {
  const std::string_view digits = text_.substr(at_, 4);
  std::uint32_t unit = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr;
  if (end - digits.data() != 4) fail(R"(\u needs four hexadecimal digits)");
  at_ += 4;
  return unit;
}

void JsonReader::skip_value() {
  const char first = peek();
  if (first == '{') {
    for (begin_object(); next_key();) skip_value();
  } else if (first == '[') {
    for (begin_array(); next_item();) skip_value();
  } else if (first == '"') {
    string();
  } else {
    const std::string_view text = word();
    const bool is_literal = text == "true" || text == "false" || text == "null";
    if (!is_literal && !is_json_number(text) && !is_named_number(text)) fail_expecting("a value");
    at_ += text.size();
  }
}

void JsonReader::finish() {
  peek();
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
  if (!word().empty()) return in_quotes(word());
  const std::optional<char32_t> character = take_character(rest);
  const std::string shown = in_quotes(text_.substr(at_, text_.size() - at_ - rest.size()));
  // A no-break space or a curly quote looks just like the right character.
  return character > 0x7FU ? fmt::format("{} (U+{:04X})", shown, static_cast<std::uint32_t>(*character)) : shown;
}

void JsonReader::fail(std::string_view cause) const {
  const auto [line, column] = position_in(text_, blamed_);
  const std::string place = path();
  throw InputError(
      fmt::format("{}:{}:{}: {}{}{}", printable(source_), line, column, place, place.empty() ? "" : ": ", cause));
}

void JsonReader::fail_expecting(std::string_view wanted) {
  peek();
  const bool at_end = at_ == text_.size();
  if (at_end && depth_ == 0) fail(fmt::format("expected {}, but the text is empty", wanted));
  if (at_end || (depth_ > 0 && at_ + word().size() == text_.size())) {
    fail(fmt::format("expected {}, but the text is cut off here", wanted));
  }
  fail(fmt::format("expected {}, but found {}", wanted, describe_next()));
}

}  // namespace tickcheck
