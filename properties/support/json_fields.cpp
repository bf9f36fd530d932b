#include "support/json_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

std::vector<std::string_view> keys_of(std::initializer_list<JsonField> fields) {
  std::vector<std::string_view> known;
  for (const JsonField& field : fields) known.push_back(field.key);
  return known;
}

void refuse_missing_keys(const JsonReader& json, std::initializer_list<JsonField> fields, std::uint64_t seen) {
  for (const JsonField& field : fields) {
    if (field.is_required && (seen & 1) == 0) json.fail(fmt::format("the key \"{}\" is missing", field.key));
    seen >>= 1;
  }
}

bool has_newer_version(std::string_view text, std::string_view version_key) {
  try {
    JsonReader json(text, "");
    return json.descend(version_key) && json.number() > format_version;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

void read_json(JsonReader& json, bool& value) { value = json.boolean(); }
void read_json(JsonReader& json, int& value) { value = static_cast<int>(json.integer(INT_MIN, INT_MAX)); }
void read_json(JsonReader& json, std::uint32_t& value) {
  value = static_cast<std::uint32_t>(json.integer(0, UINT32_MAX));
}
void read_json(JsonReader& json, std::int64_t& value) {
  constexpr std::int64_t most = (std::int64_t{1} << 53) - 1;  // what a JavaScript number holds
  value = json.integer(-most, most);
}
void read_json(JsonReader& json, std::uint64_t& value) { value = json.unsigned_integer(); }
void read_json(JsonReader& json, double& value) { value = json.number(); }
void read_json(JsonReader& json, std::string& value) { value = json.string(); }
void read_json(JsonReader& json, Vec2& value) { read_numbers(json, {&value.x, &value.y}, "[x, y]"); }

void refuse_long_list(const JsonReader& json, std::size_t most) {
  json.fail(fmt::format("too many: the limit is {}", most));
}

void read_numbers(JsonReader& json, std::initializer_list<double*> numbers, std::string_view shape,
                  void (*read)(JsonReader&, double&)) {
  if (json.peek() != '[') json.fail_expecting(shape);
  json.begin_array();
  for (double* number : numbers) {
    if (!json.next_item()) json.fail(fmt::format("too few numbers: expected {}", shape));
    read(json, *number);
  }
  if (json.next_item()) json.fail(fmt::format("too many numbers: expected {}", shape));
}

void note_if_slip(const JsonReader& json, std::string_view what, std::string_view given,
                  std::span<const std::string_view> known) {
  if (json.slips != nullptr && closest_name(given, known)) json.slips->push_back(unknown_name(what, given, known));
}

void read_object(JsonReader& json, Author author, std::initializer_list<JsonField> fields) {
  std::uint64_t seen = 0;
  json.begin_object();
  while (const std::optional<std::string_view> key = json.next_key()) {
    const JsonField* field = std::ranges::find(fields, *key, &JsonField::key);
    if (field == fields.end()) {
      if (author == Author::Person) json.fail(unknown_name("key", *key, keys_of(fields)));
      if (json.slips != nullptr) note_if_slip(json, "key", *key, keys_of(fields));
      json.skip_value();
      continue;
    }
    const std::uint64_t bit = std::uint64_t{1} << (field - fields.begin());
    if ((seen & bit) != 0) json.fail("this key is given twice");
    seen |= bit;
    const bool unsaid = author == Author::Program && !field->is_required && json.take_null();
    if (!unsaid) field->read(json, field->target);
  }
  refuse_missing_keys(json, fields, seen);
}

void read_version(JsonReader& json, int& version) {
  const double given = json.number();
  if (given > format_version) {
    json.fail(fmt::format("version {} is newer than this tickcheck, which reads version {}; upgrade tickcheck", given,
                          format_version));
  }
  if (given != format_version) json.fail(fmt::format("must be {}, but is {}", format_version, given));
  version = format_version;
}

void read_document(std::string_view text, std::string_view source, const std::function<void(JsonReader&)>& read,
                   std::string_view version_key) {
  try {
    JsonReader json(text, source);
    read(json);
    json.finish();
  } catch (const InputError&) {
    if (!has_newer_version(text, version_key)) throw;
    JsonReader json(text, source);
    json.descend(version_key);
    int version = 0;
    read_version(json, version);
  }
}

void fail_at_path(std::string_view text, std::string_view source, std::string_view path, std::string_view cause) {
  JsonReader json(text, source);
  json.descend(path);
  json.fail(cause);
}

}  // namespace tickcheck
