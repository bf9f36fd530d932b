#include "support/json_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "support/unicode.hpp"

namespace tickcheck {
namespace {

bool needs_no_escape(char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; }

void append_json_character(std::string& json, char32_t character) {
  if (character == '"' || character == '\\') {
    json += {'\\', static_cast<char>(character)};
  } else if (character == '\n') {
    json += "\\n";
  } else if (is_control(character)) {
    json += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
  } else {
    append_character(json, character);
  }
}

}  // namespace

void JsonWriter::break_line() {
  text_ += '\n';
  text_.append(2 * levels_.size(), ' ');
}

void JsonWriter::separate() {
  if (std::exchange(after_key_, false) || levels_.empty()) return;
  const bool first = std::exchange(levels_.back().empty, false);
  if (!first) text_ += ',';
  if (levels_.back().on_lines) {
    break_line();
  } else if (for_people_ && !first) {
    text_ += ' ';
  }
}

JsonWriter& JsonWriter::open(char opening, char closing, JsonLayout layout) {
  separate();
  text_ += opening;
  const bool may_break = levels_.empty() ? for_people_ : levels_.back().on_lines;
  levels_.push_back({closing, may_break && layout == JsonLayout::Lines});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.on_lines && !level.empty) break_line();
  text_ += level.closing;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  text_ += ':';
  if (for_people_) text_ += ' ';
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  text_ += json;
  return *this;
}

JsonWriter& JsonWriter::number(double value) {
  if (std::isnan(value)) return string("NaN");
  if (std::isinf(value)) return string(value > 0 ? "Infinity" : "-Infinity");
  if (value == 0 && std::signbit(value)) return raw("-0.0");  // most readers take -0 for the integer 0
  std::array<char, 32> digits;
  // A whole number is 1000000, not 1e+06, and takes a fraction of the time.
  const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);
  const char* end = whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(value)).ptr
                          : std::to_chars(digits.begin(), digits.end(), value).ptr;
  return raw({digits.data(), end});
}

JsonWriter& JsonWriter::numbers(std::initializer_list<double> values) {
  begin_array();
  for (const double value : values) number(value);
  return end();
}

JsonWriter& JsonWriter::string(std::string_view text) {
  separate();
  text_ += '"';
  while (!text.empty()) {
    const std::size_t plain = std::ranges::find_if_not(text, needs_no_escape) - text.begin();
    text_ += text.substr(0, plain);
    text.remove_prefix(plain);
    if (!text.empty()) append_json_character(text_, take_character(text).value_or(replacement_character));
  }
  text_ += '"';
  return *this;
}

std::string JsonWriter::finish() {
  text_ += '\n';
  return std::move(text_);
}

}  // namespace tickcheck
