#include "support/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "support/rapidjson.hpp"
#include "support/unicode.hpp"

namespace tickcheck {

// RapidJSON's PrettyWriter lays out every level alike. This puts the outer levels on lines, and the rest inline.
class JsonWriter::Output : rapidjson::Writer<TextBuffer> {
 public:
  explicit Output(bool for_people) : for_people_(for_people) { Reset(text_); }

  void open(rapidjson::Type type, JsonLayout layout) {
    start(type);
    if (for_people_ && layout == JsonLayout::Lines && levels_on_lines_ == depth()) ++levels_on_lines_;
    const bool is_array = type == rapidjson::kArrayType;
    new (level_stack_.Push<Level>()) Level(is_array);
    is_array ? WriteStartArray() : WriteStartObject();
  }

  void close() {
    const Level level = *level_stack_.Top<Level>();
    if (levels_on_lines_ == depth()) {
      --levels_on_lines_;
      if (level.valueCount > 0) break_line();
    }
    level.inArray ? EndArray() : EndObject();
  }

  void string(std::string_view text) {
    start(rapidjson::kStringType);
    WriteString(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  void raw(std::string_view json) {
    start(rapidjson::kStringType);
    append(text_, json);
  }

  std::string finish() {
    text_.Put('\n');
    return std::string(text_of(text_));
  }

 private:
  std::size_t depth() const { return level_stack_.GetSize() / sizeof(Level); }

  void break_line() {
    text_.Put('\n');
    std::fill_n(text_.Push(2 * levels_on_lines_), 2 * levels_on_lines_, ' ');
  }

  // The comma or colon before a key or a value, and the white space after that.
  void start(rapidjson::Type type) {
    Prefix(type);
    if (!for_people_ || depth() == 0) return;
    const Level& level = *level_stack_.Top<Level>();
    const bool follows_key = !level.inArray && level.valueCount % 2 == 0;
    if (levels_on_lines_ == depth() && !follows_key) {
      break_line();
    } else if (level.valueCount > 1) {
      text_.Put(' ');
    }
  }

  bool for_people_;
  std::size_t levels_on_lines_ = 0;
  TextBuffer text_;
};

JsonWriter::JsonWriter(JsonLayout layout) : output_(std::make_unique<Output>(layout == JsonLayout::Lines)) {}
JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::begin_object(JsonLayout layout) {
  output_->open(rapidjson::kObjectType, layout);
  return *this;
}

JsonWriter& JsonWriter::begin_array(JsonLayout layout) {
  output_->open(rapidjson::kArrayType, layout);
  return *this;
}

JsonWriter& JsonWriter::end() {
  output_->close();
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  output_->raw(json);
  return *this;
}

// RapidJSON does not always find the shortest digits, and std::to_chars does. Findings are named by a hash of them.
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
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
    output_->string(text);
    return *this;
  }
  std::string valid;
  bool steers_terminal = false;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::optional<char32_t> character = take_character(rest);
    valid += character ? text.substr(0, text.size() - rest.size()) : replacement_character;
    steers_terminal = steers_terminal || (character >= 0x80U && is_control(*character));
  }
  if (!steers_terminal) {
    output_->string(valid);
    return *this;
  }
  // JSON lets such controls stand, but ours is also printed. In ASCII they are escaped.
  TextBuffer escaped;
  rapidjson::Writer<TextBuffer, rapidjson::UTF8<>, rapidjson::ASCII<>>(escaped).String(
      valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
  return raw(text_of(escaped));
}

std::string JsonWriter::finish() { return output_->finish(); }

}  // namespace tickcheck
