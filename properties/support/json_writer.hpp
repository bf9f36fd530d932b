// Writes JSON with RapidJSON, either on one line or laid out for a person.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/enum_names.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck {

// How the members of an object or an array stand. Whatever is inside an inline one is inline too.
enum class JsonLayout { Inline, Lines };

class JsonWriter {
 public:
  // With Inline, the whole text is one line with no spaces, for programs.
  explicit JsonWriter(JsonLayout layout = JsonLayout::Lines);
  ~JsonWriter();

  JsonWriter& begin_object(JsonLayout layout = JsonLayout::Inline);
  JsonWriter& begin_array(JsonLayout layout = JsonLayout::Inline);
  JsonWriter& end();
  JsonWriter& key(std::string_view name) { return string(name); }

  // The shortest form that reads back as the same bits. What is not finite is "NaN", "Infinity" or "-Infinity".
  JsonWriter& number(double value);
  JsonWriter& numbers(std::initializer_list<double> values);
  // Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& string(std::string_view text);
  // Text that is JSON already.
  JsonWriter& raw(std::string_view json);

  // Any other type needs an overload of write_json.
  template <typename Value>
  JsonWriter& value(const Value& item) {
    if constexpr (std::is_same_v<Value, bool>) {
      raw(item ? "true" : "false");
    } else if constexpr (std::is_integral_v<Value>) {
      raw(std::to_string(item));
    } else if constexpr (std::is_floating_point_v<Value>) {
      number(item);
    } else if constexpr (std::is_enum_v<Value>) {
      string(name_of(item));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      string(item);
    } else {
      write_json(*this, item);
    }
    return *this;
  }

  template <typename Value>
  JsonWriter& member(std::string_view name, const Value& item) {
    return key(name).value(item);
  }

  // Left out if it has no value.
  template <typename Value>
  JsonWriter& member(std::string_view name, const std::optional<Value>& item) {
    return item ? member(name, *item) : *this;
  }

  template <typename Items>
  JsonWriter& list(std::string_view name, const Items& items, JsonLayout layout = JsonLayout::Inline) {
    key(name).begin_array(layout);
    for (const auto& item : items) value(item);
    return end();
  }

  // The text, which ends in a line break.
  std::string finish();

 private:
  class Output;
  std::unique_ptr<Output> output_;
};

inline void write_json(JsonWriter& json, Vec2 value) { json.numbers({value.x, value.y}); }

}  // namespace tickcheck
