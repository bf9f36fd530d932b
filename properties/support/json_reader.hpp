// Reads JSON straight into our own types. Unlike a general library it builds no tree, knows the line, column and path
// of every value, and takes the NaN that a broken engine prints: that is a finding, not a syntax error.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickcheck {

inline constexpr std::size_t max_json_depth = 64;

// Every error is an InputError of the form "SOURCE:LINE:COLUMN: PATH: CAUSE".
class JsonReader {
 public:
  // Both texts must outlive the reader.
  JsonReader(std::string_view text, std::string_view source) : text_(text), source_(source) {}

  void begin_object() { open('{', "an object"); }
  // None at the end of the object. The key lasts until the next string is read.
  std::optional<std::string_view> next_key();
  void begin_array() { open('[', "an array"); }
  // False at the end of the array.
  bool next_item();

  // Also NaN and Infinity, as the common languages print them.
  double number();
  // Also one that is written as 3.0 or 1e3. The bounds are within 2^53.
  std::int64_t integer(std::int64_t low, std::int64_t high);
  std::uint64_t unsigned_integer();
  bool boolean();
  // It lasts until the next string is read.
  std::string_view string();
  // Passes over the next value if it is null.
  bool take_null();
  void skip_value();
  // Checks that nothing follows the document.
  void finish();

  // The first character of the next value, or 0 at the end of the text.
  char peek();
  // Goes into the next value along a path such as "bodies[3].box", as far as that exists.
  bool descend(std::string_view path);

  // Blames the value or key that was last begun, or the object or array that has just ended.
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view wanted);

  // If set, it gets a message for each unknown name that is passed over though it is close to a known one.
  std::vector<std::string>* slips = nullptr;

 private:
  struct Level {
    std::size_t start;
    std::size_t count;     // of the items or keys begun so far
    std::string_view key;  // as written
    bool is_object;
    bool in_value;
  };

  void open(char bracket, std::string_view what);
  bool next_in(char closing);
  std::string_view word() const;
  std::string_view number_text();
  void append_escape();
  char32_t hex_unit();
  std::string path() const;
  std::string describe_next() const;

  std::string_view text_;
  std::string_view source_;
  std::size_t at_ = 0;
  std::size_t blamed_ = 0;
  std::size_t depth_ = 0;
  std::array<Level, max_json_depth> levels_;
  std::string unescaped_;
};

}  // namespace tickcheck
