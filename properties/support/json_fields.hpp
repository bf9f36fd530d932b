// Reading an object by a list of its fields. A type joins in with an overload of read_json.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/enum_names.hpp"
#include "support/json_reader.hpp"
#include "support/suggest.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck {

void read_json(JsonReader& json, bool& value);
void read_json(JsonReader& json, int& value);
void read_json(JsonReader& json, std::uint32_t& value);
void read_json(JsonReader& json, std::int64_t& value);
void read_json(JsonReader& json, std::uint64_t& value);
void read_json(JsonReader& json, double& value);
void read_json(JsonReader& json, std::string& value);
void read_json(JsonReader& json, Vec2& value);

template <typename Enum>
  requires std::is_enum_v<Enum>
void read_json(JsonReader& json, Enum& value) {
  const std::string_view name = json.string();
  const std::optional<Enum> found = named<Enum>(name);
  if (!found) json.fail(unknown_name("value", name, names_of<Enum>()));
  value = *found;
}

// Null is the same as leaving it out.
template <typename Value>
void read_json(JsonReader& json, std::optional<Value>& value) {
  if (!json.take_null()) read_json(json, value.emplace());
}

[[noreturn]] void refuse_long_list(const JsonReader& json, std::size_t most);

// Fails at the first item past `most`, before it takes any memory.
template <std::size_t most, typename Item>
void read_list(JsonReader& json, std::vector<Item>& items) {
  for (json.begin_array(); json.next_item();) {
    if (items.size() == most) refuse_long_list(json, most);
    read_json(json, items.emplace_back());
  }
}

// An array of a fixed length. `shape` is for messages, such as "[x, y]".
void read_numbers(JsonReader& json, std::initializer_list<double*> numbers, std::string_view shape,
                  void (*read)(JsonReader&, double&) = read_json);

struct JsonField {
  std::string_view key;
  void* target;
  void (*read)(JsonReader&, void*);
  bool is_required = false;
};

template <typename Value>
JsonField field(std::string_view key, Value& target) {
  return {key, &target, [](JsonReader& json, void* value) { read_json(json, *static_cast<Value*>(value)); }};
}

// With a function of its own in place of read_json.
template <auto read, typename Value>
JsonField field(std::string_view key, Value& target) {
  return {key, &target, [](JsonReader& json, void* value) { read(json, *static_cast<Value*>(value)); }};
}

template <std::size_t most, typename Item>
JsonField list_field(std::string_view key, std::vector<Item>& target) {
  return field<read_list<most, Item>>(key, target);
}

inline JsonField required(JsonField field) {
  field.is_required = true;
  return field;
}

// Who wrote an object. From a person, an unknown key is an error, since it is likely misspelt. From a program, it is
// passed over, and null counts as leaving a key out.
enum class Author { Person, Program };

// Adds to `json.slips` if `given` looks like a misspelling of a known name.
void note_if_slip(const JsonReader& json, std::string_view what, std::string_view given,
                  std::span<const std::string_view> known);

// Refuses a repeated key and a missing one. Takes at most 64 fields.
void read_object(JsonReader& json, Author author, std::initializer_list<JsonField> fields);

// The version of every stored format, and of the protocol.
inline constexpr int format_version = 1;
void read_version(JsonReader& json, int& version);

// Calls `read` on a whole text. If that fails and the version under `version_key` is newer, it says that instead.
void read_document(std::string_view text, std::string_view source, const std::function<void(JsonReader&)>& read,
                   std::string_view version_key = "format");

// For a fault that shows only once a document is read: finds the line and column of `path`.
[[noreturn]] void fail_at_path(std::string_view text, std::string_view source, std::string_view path,
                               std::string_view cause);

}  // namespace tickcheck
